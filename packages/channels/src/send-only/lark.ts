import { createHmac } from 'node:crypto';
import { SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import type { ChatClient } from '../chat-client.ts';
import { postToChat } from '../post-to-chat.ts';
import { type GroupBotSettings, groupBotErrorCodeSchema, throwOnErrorCode } from './group-bot.ts';
import { insertMentionedNames, neutralizeMarkup } from './neutralize-markup.ts';

const answer = z.object({ code: groupBotErrorCodeSchema, msg: z.string().default('') });
const WAITS = { 11232: 10 * SECOND_MS };

/** The time and the secret are the key, and the message is empty. */
function sign(secret: string, now: Date): object {
  const timestamp = String(Math.floor(now.getTime() / SECOND_MS));
  return { timestamp, sign: createHmac('sha256', `${timestamp}\n${secret}`).digest('base64') };
}

/** A custom bot of a Lark or Feishu group. */
export function createLarkClient({ url, secret, publicUrl, clock }: GroupBotSettings): ChatClient {
  return {
    // The limits are 5 a second and 100 a minute.
    sendLimits: () => [{ name: 'send', burst: 4, everyMs: 650 }],
    async sendText(_to, message, signal) {
      const content = { text: neutralizeMarkup(insertMentionedNames(message), publicUrl) };
      const body = { ...(secret && sign(secret, clock())), msg_type: 'text', content };
      const { code, msg } = await postToChat('Lark', answer, { url, body, signal });
      throwOnErrorCode('Lark', code, msg, WAITS);
    },
  };
}
