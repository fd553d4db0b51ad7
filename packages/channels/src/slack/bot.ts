import type { Config, SlackConfig } from '@dod/config';
import { MINUTE } from '@dod/runtime';
import * as z from 'zod';
import { type ChatBot, ChatError, type ChatErrorKind, type ChatRecipient, createRateLimit } from '../chat-client.ts';
import { postToChat } from '../post.ts';
import { formatCardMessage, formatTextMessage } from './format.ts';

const answer = z.object({
  ok: z.boolean(),
  error: z.string().default('no reason'),
  channel: z.string().default(''),
  ts: z.string().default(''),
});
type Answer = z.infer<typeof answer>;

/** Other errors are retried. So is a wrong token, so that pending messages arrive once it is fixed. */
const ERROR_KINDS: Record<string, ChatErrorKind> = {
  channel_not_found: 'refused',
  not_in_channel: 'refused',
  is_archived: 'refused',
  restricted_action: 'refused',
  user_not_found: 'refused',
  cannot_dm_bot: 'refused',
  invalid_blocks: 'refused',
  msg_too_long: 'refused',
  no_text: 'refused',
  message_not_found: 'gone',
  cant_update_message: 'gone',
  edit_window_closed: 'gone',
};

export function createSlackBot({ base_url: base, bot_token: token }: SlackConfig, users: Config['users']): ChatBot {
  const memberId = (address: string): string | undefined => users.find(({ email }) => email === address)?.slack_id;
  const findChannelId = (to: ChatRecipient): string | undefined =>
    'group' in to ? to.group : 'user' in to ? to.user : memberId(to.email);

  async function call(method: string, body: object, signal: AbortSignal): Promise<Answer> {
    const parsed = await postToChat('Slack', answer, { url: `${base}/${method}`, token, body, signal });
    if (!parsed.ok) throw new ChatError(ERROR_KINDS[parsed.error] ?? 'away', `Slack answered ${parsed.error}.`);
    return parsed;
  }

  async function send(to: ChatRecipient, message: object, signal: AbortSignal): Promise<Answer> {
    const channel = findChannelId(to);
    if (!channel) throw new ChatError('refused', `${Object.values(to).join()} has no slack_id under users.`);
    return call('chat.postMessage', { channel, unfurl_links: false, unfurl_media: false, ...message }, signal);
  }

  return {
    check: (signal) => call('auth.test', {}, signal),
    // About one a second in each channel, with short bursts.
    sendLimits: (to) => [{ name: `post ${findChannelId(to)}`, burst: 4, everyMs: 1100 }],
    async sendText(to, { text, mentions = [], threadId }, signal) {
      const members = mentions.flatMap((email) => memberId(email) ?? []);
      const named = [...mentions.filter((email) => !memberId(email)), text].join(' ');
      await send(to, { ...formatTextMessage(named, members), thread_ts: threadId || undefined }, signal);
    },
    cards: {
      updateLimits: [createRateLimit('update', 50, MINUTE)],
      async send(to, content, signal, threadId) {
        const { channel, ts } = await send(
          to,
          { ...formatCardMessage(content), thread_ts: threadId || undefined },
          signal,
        );
        return { chatId: channel, messageId: ts };
      },
      async update({ chatId, messageId }, content, signal) {
        await call('chat.update', { channel: chatId, ts: messageId, ...formatCardMessage(content) }, signal);
      },
    },
  };
}
