import { createHmac } from 'node:crypto';
import { buildUrl, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { type ChatClient, createRateLimit } from '../chat-client.ts';
import { postToChat } from '../post-to-chat.ts';
import { errcodeResponseSchema, type GroupBotSettings, throwOnErrorCode } from './group-bot.ts';
import { insertMentionedNames, neutralizeMarkup } from './neutralize-markup.ts';

const WAITS = { [-1]: SECOND_MS, 410100: MINUTE_MS, 130101: MINUTE_MS };

function signUrl(url: string, secret: string, now: Date): string {
  const timestamp = now.getTime();
  const sign = createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64');
  return buildUrl({ url, query: { timestamp, sign } }).href;
}

/** A custom robot of a DingTalk group. */
export function createDingtalkClient({ url, secret, publicUrl, clock }: GroupBotSettings): ChatClient {
  return {
    // Passing the limit blocks the robot for 10 minutes.
    sendLimits: () => [createRateLimit('send', 20, MINUTE_MS, 0.5)],
    async sendText(_to, message, signal) {
      const body = { msgtype: 'text', text: { content: neutralizeMarkup(insertMentionedNames(message), publicUrl) } };
      const request = { url: secret ? signUrl(url, secret, clock()) : url, body, signal };
      const { errcode, errmsg } = await postToChat('DingTalk', errcodeResponseSchema, request);
      throwOnErrorCode('DingTalk', errcode, errmsg, WAITS);
    },
  };
}
