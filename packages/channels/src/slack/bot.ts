import type { Config, SlackConfig } from '@dod/config';
import { MINUTE_MS } from '@dod/runtime';
import * as z from 'zod';
import { type ChatBot, ChatError, type ChatErrorKind, type ChatRecipient, createRateLimit } from '../chat-client.ts';
import { postToChat } from '../post-to-chat.ts';
import { buildSlackCardPayload, buildSlackTextPayload } from './message-payloads.ts';

const answer = z.object({
  ok: z.boolean(),
  error: z.string().default('no reason'),
  channel: z.string().default(''),
  ts: z.string().default(''),
});
type Answer = z.infer<typeof answer>;

/** Slack is busy, or the app's token is wrong. The token is retried so that pending messages arrive once it is fixed. */
const RETRIED_ERRORS = [
  'ratelimited',
  'rate_limited',
  'service_unavailable',
  'request_timeout',
  'fatal_error',
  'internal_error',
  'team_added_to_org',
  'org_login_required',
  'update_failed',
  'external_channel_migrating',
  'streaming_state_conflict',
  'invalid_auth',
  'not_authed',
  'token_expired',
  'token_revoked',
  'no reason',
];
const GONE_ERRORS = ['message_not_found', 'cant_update_message', 'edit_window_closed', 'is_inactive'];

/** Any other error is permanent, so that a page moves on to its next recipient and one card does not hold up the rest. */
function classifyError(error: string): ChatErrorKind {
  if (RETRIED_ERRORS.includes(error)) return 'away';
  return GONE_ERRORS.includes(error) ? 'gone' : 'refused';
}

export function createSlackBot({ base_url: base, bot_token: token }: SlackConfig, users: Config['users']): ChatBot {
  const memberId = (address: string): string | undefined => users.find(({ email }) => email === address)?.slack_id;
  const findChannelId = (to: ChatRecipient): string | undefined =>
    'group' in to ? to.group : 'user' in to ? to.user : memberId(to.email);

  async function call(method: string, body: object, signal: AbortSignal): Promise<Answer> {
    const parsed = await postToChat('Slack', answer, { url: `${base}/${method}`, token, body, signal });
    if (!parsed.ok) throw new ChatError(classifyError(parsed.error), `Slack answered ${parsed.error}.`);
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
      await send(to, { ...buildSlackTextPayload(named, members), thread_ts: threadId || undefined }, signal);
    },
    cards: {
      updateLimits: [createRateLimit('update', 50, MINUTE_MS)],
      async send(to, content, signal, threadId) {
        const { channel, ts } = await send(
          to,
          { ...buildSlackCardPayload(content), thread_ts: threadId || undefined },
          signal,
        );
        return { chatId: channel, messageId: ts };
      },
      async update({ chatId, messageId }, content, signal) {
        await call('chat.update', { channel: chatId, ts: messageId, ...buildSlackCardPayload(content) }, signal);
      },
    },
  };
}
