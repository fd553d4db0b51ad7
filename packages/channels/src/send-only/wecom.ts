import { MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { type ChatClient, createRateLimit } from '../chat-client.ts';
import { postToChat } from '../post-to-chat.ts';
import { truncateBytes } from '../truncate.ts';
import { errcodeResponseSchema, type GroupBotSettings, throwOnErrorCode } from './group-bot.ts';
import { insertMentionedNames, neutralizeMarkup, toFullWidth } from './neutralize-markup.ts';

/** A message of the type `text` may have only half as many, which is too few for a diagnosis and its plan. */
const MARKDOWN_BYTES = 4096;
const WAITS = { [-1]: SECOND_MS, 45009: MINUTE_MS };

/** A bot of a WeCom group. */
export function createWecomClient({ url, publicUrl }: GroupBotSettings): ChatClient {
  return {
    sendLimits: () => [createRateLimit('send', 20, MINUTE_MS, 0.5)],
    async sendText(_to, message, signal) {
      const text = toFullWidth(neutralizeMarkup(insertMentionedNames(message), publicUrl), /[*`]|^#/gm);
      const body = { msgtype: 'markdown', markdown: { content: truncateBytes(text, MARKDOWN_BYTES) } };
      const { errcode, errmsg } = await postToChat('WeCom', errcodeResponseSchema, { url, body, signal });
      throwOnErrorCode('WeCom', errcode, errmsg, WAITS);
    },
  };
}
