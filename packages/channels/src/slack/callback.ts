import { createHmac } from 'node:crypto';
import { SECOND } from '@dod/runtime';
import * as z from 'zod';
import { type Callback, type CallbackReader, chatId, checkAge, checkSignature, jsonIn, shaped } from '../callback.ts';

const blockActions = z.object({
  user: z.object({ id: chatId, team_id: chatId }),
  team: z.object({ id: chatId }).nullish(),
  channel: z.object({ id: chatId }),
  message: z.object({ ts: chatId, thread_ts: chatId }),
  actions: z.array(z.object({ value: chatId })),
});

const messageEvent = z.object({
  team_id: chatId,
  authorizations: z.array(z.object({ user_id: chatId })).default([]),
  event: z.object({
    type: z.string(),
    subtype: chatId,
    bot_id: chatId,
    user: chatId,
    user_team: chatId,
    channel: chatId,
    ts: z.string().regex(/^\d{1,12}\.\d{1,9}$/),
    thread_ts: chatId,
    text: z.string().default(''),
  }),
});

/** Edits, deletions and notices have other subtypes. */
const WRITTEN = ['', 'thread_broadcast', 'file_share'];
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&' };

function place(
  user: string,
  home: string,
  workspace: string,
  channel: string,
): Pick<Callback, 'channel' | 'sender' | 'chatId' | 'isDirect'> {
  const isOutsider = user === '' || (home !== '' && workspace !== '' && home !== workspace);
  return {
    channel: 'slack',
    sender: { id: user, email: '', isOutsider },
    chatId: channel,
    isDirect: channel.startsWith('D'),
  };
}

function clickIn(payload: unknown, key: string, sentAt: number): Callback | undefined {
  if (Object(payload).type !== 'block_actions') return undefined;
  const { user, team, channel, message, actions } = shaped(blockActions, payload);
  // A button that only opens a link is reported too, with no value.
  const value = actions[0]?.value;
  if (!value) return undefined;
  const where = place(user.id, user.team_id, team?.id ?? '', channel.id);
  return { ...where, kind: 'click', key, sentAt, messageId: message.ts, threadId: message.thread_ts, value };
}

function messageIn(body: unknown): Callback | undefined {
  const { type, subtype, bot_id } = Object(Object(body).event);
  if (!['message', 'app_mention'].includes(type) || !WRITTEN.includes(subtype ?? '') || bot_id) return undefined;
  const { team_id, authorizations, event } = shaped(messageEvent, body);
  const bot = authorizations[0]?.user_id;
  if (event.user === bot) return undefined;

  const where = place(event.user, event.user_team, team_id, event.channel);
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
    sentAt: Number(event.ts) * SECOND,
    messageId: event.ts,
    threadId: event.thread_ts,
    quotedId: '',
    text,
    isAddressed,
    bots: [],
  };
}

/** One address serves both: events come as JSON, and clicks as a form. */
export function slackCallbacks(app: { signing_secret: string }): CallbackReader {
  return (headers, bytes, now) => {
    const timestamp = String(headers['x-slack-request-timestamp']);
    const digest = createHmac('sha256', app.signing_secret).update(`v0:${timestamp}:`).update(bytes).digest('hex');
    checkSignature('X-Slack-Signature', headers, `v0=${digest}`);
    const sentAt = Number(timestamp) * SECOND;
    checkAge(sentAt, now);

    if (headers['content-type']?.includes('urlencoded')) {
      const payload = jsonIn(new URLSearchParams(bytes.toString()).get('payload') ?? '{}');
      return { callback: clickIn(payload, `click:${digest}`, sentAt) };
    }
    const body = jsonIn(bytes.toString());
    if (Object(body).type === 'url_verification') return { answer: shaped(z.object({ challenge: z.string() }), body) };
    return { callback: messageIn(body) };
  };
}
