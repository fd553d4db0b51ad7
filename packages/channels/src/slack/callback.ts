import { createHash, createHmac } from 'node:crypto';
import { SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { type ChatCallback, type ChatCallbackParser, chatIdSchema } from '../chat-callback.ts';
import { assertCallbackIsRecent, parseJsonBody, parseOrRefuse, verifyCallbackSignature } from '../verify-callback.ts';

const blockActions = z.object({
  user: z.object({ id: chatIdSchema, team_id: chatIdSchema }),
  team: z.object({ id: chatIdSchema }).nullish(),
  enterprise: z.object({ id: chatIdSchema }).nullish(),
  channel: z.object({ id: chatIdSchema }),
  message: z.object({ ts: chatIdSchema, thread_ts: chatIdSchema }),
  actions: z.array(z.object({ value: chatIdSchema })),
});

const messageEvent = z.object({
  team_id: chatIdSchema,
  enterprise_id: chatIdSchema,
  authorizations: z.array(z.object({ user_id: chatIdSchema })).default([]),
  event: z.object({
    type: z.string(),
    subtype: chatIdSchema,
    bot_id: chatIdSchema,
    user: chatIdSchema,
    user_team: chatIdSchema,
    channel: chatIdSchema,
    ts: z.string().regex(/^\d{1,12}\.\d{1,9}$/),
    thread_ts: chatIdSchema,
    text: z.string().default(''),
  }),
});

/** Edits, deletions and notices have other subtypes. */
const USER_MESSAGE_SUBTYPES = ['', 'thread_broadcast', 'file_share'];
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&' };

function describeSender(
  user: string,
  home: string,
  workspace: string,
  channel: string,
  enterpriseId: string | undefined,
): Pick<ChatCallback, 'channel' | 'sender' | 'chatId' | 'isDirect'> {
  const isOutsider = user === '' || (home !== '' && workspace !== '' && home !== workspace);
  return {
    channel: 'slack',
    sender: { id: user, email: '', isOutsider, ...(enterpriseId && { enterpriseId }) },
    chatId: channel,
    isDirect: channel.startsWith('D'),
  };
}

function parseClick(payload: unknown, key: string, sentAt: number): ChatCallback | undefined {
  if (Object(payload).type !== 'block_actions') return undefined;
  const { user, team, enterprise, channel, message, actions } = parseOrRefuse(blockActions, payload);
  // A button that only opens a link is reported too, with no value.
  const value = actions[0]?.value;
  if (!value) return undefined;
  const where = describeSender(user.id, user.team_id, team?.id ?? '', channel.id, enterprise?.id);
  return { ...where, kind: 'click', key, sentAt, messageId: message.ts, threadId: message.thread_ts, value };
}

function parseMessage(body: unknown): ChatCallback | undefined {
  const { type, subtype, bot_id } = Object(Object(body).event);
  if (!['message', 'app_mention'].includes(type) || !USER_MESSAGE_SUBTYPES.includes(subtype ?? '') || bot_id)
    return undefined;
  const { team_id, enterprise_id, authorizations, event } = parseOrRefuse(messageEvent, body);
  const bot = authorizations[0]?.user_id;
  if (event.user === bot) return undefined;

  const where = describeSender(event.user, event.user_team, team_id, event.channel, enterprise_id);
  const own = bot ? `<@${bot}>` : type === 'app_mention' && /<@\w+>/.exec(event.text)?.[0];
  const isAddressed = where.isDirect || Boolean(own && event.text.includes(own));
  if (!isAddressed && event.thread_ts === '') return undefined;
  const text = (own ? event.text.replaceAll(own, ' ') : event.text)
    .replace(/<(?:mailto|https?):[^<>|]*\|([^<>]*)>/g, '$1')
    .replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? entity);
  return {
    ...where,
    kind: 'message',
    // A mention comes both as app_mention and as message.
    key: `message:${event.channel}:${event.ts}`,
    // A retry is signed afresh, so only the message's own time tells its age.
    sentAt: Number(event.ts) * SECOND_MS,
    messageId: event.ts,
    threadId: event.thread_ts,
    quotedId: '',
    text,
    isAddressed,
    bots: [],
  };
}

/** Parses the payload of a Socket Mode envelope, which has no signature, since only Slack can send one. */
export function parseSlackEnvelope(type: string, payload: unknown, now: Date): ChatCallback | undefined {
  if (type === 'events_api') return parseMessage(payload);
  if (type !== 'interactive') return undefined;
  // A click that is sent again has a new envelope, and the same payload.
  const digest = createHash('sha256')
    .update(JSON.stringify(payload ?? null))
    .digest('hex');
  return parseClick(payload, `click:${digest}`, now.getTime());
}

/** One address serves both: events come as JSON, and clicks as a form. */
export function createSlackCallbackParser(app: { signing_secret: string }): ChatCallbackParser {
  return (headers, bytes, now) => {
    const timestamp = String(headers['x-slack-request-timestamp']);
    const digest = createHmac('sha256', app.signing_secret).update(`v0:${timestamp}:`).update(bytes).digest('hex');
    verifyCallbackSignature('X-Slack-Signature', headers, `v0=${digest}`);
    const sentAt = Number(timestamp) * SECOND_MS;
    assertCallbackIsRecent(sentAt, now);

    if (headers['content-type']?.includes('urlencoded')) {
      const payload = parseJsonBody(new URLSearchParams(bytes.toString()).get('payload') ?? '{}');
      return { callback: parseClick(payload, `click:${digest}`, sentAt) };
    }
    const body = parseJsonBody(bytes.toString());
    if (Object(body).type === 'url_verification')
      return { answer: parseOrRefuse(z.object({ challenge: z.string() }), body) };
    return { callback: parseMessage(body) };
  };
}
