import { MINUTE_MS } from '@dod/runtime';
import * as z from 'zod';
import { type ChatClient, ChatError, createRateLimit } from '../chat-client.ts';
import { postToChat } from '../post-to-chat.ts';
import { buildSeatalkTextPayload } from './message-payloads.ts';

const answer = z.object({ code: z.int() });
/** A system account's codes are not the bot's. These say that the message itself is wrong. */
const REFUSALS = [3, 4, 7, 102, 4001];
const MEANINGS: Record<number, string> = { 1: ': the address is wrong', 2: ': the account is inactive' };

/** A group's webhook, which can only send, and only to that group. */
export function createSeatalkWebhookClient(url: string): ChatClient {
  return {
    // The limit is 60, and passing it silences the account for 10 minutes.
    sendLimits: () => [createRateLimit('send', 55, MINUTE_MS)],
    async sendText(_to, text, signal) {
      const { code } = await postToChat('SeaTalk', answer, { url, body: buildSeatalkTextPayload(text), signal });
      if (code === 0) return;
      const reason = `SeaTalk's webhook answered code ${code}${MEANINGS[code] ?? ''}.`;
      throw new ChatError(REFUSALS.includes(code) ? 'refused' : 'away', reason);
    },
  };
}
