import { createHash } from 'node:crypto';
import { Refusal, SECOND_MS, text } from '@dod/runtime';
import * as z from 'zod';
import { type ChatCallback, type ChatCallbackParser, chatIdSchema } from '../chat-callback.ts';
import { assertCallbackIsRecent, parseJsonBody, parseOrRefuse, verifyCallbackSignature } from '../verify-callback.ts';

const PERSON = 1;
const EVERYONE = '0';

const envelope = z.object({
  event_id: chatIdSchema,
  event_type: z.string(),
  timestamp: z.number(),
  app_id: chatIdSchema,
  event: z.unknown(),
});
const person = z.object({ employee_code: chatIdSchema, email: chatIdSchema });
const mention = person.extend({ username: z.string().nullish(), seatalk_id: chatIdSchema });
const message = z.object({
  message_id: chatIdSchema,
  thread_id: chatIdSchema,
  quoted_message_id: chatIdSchema,
  text: z
    .object({
      content: z.string().nullish(),
      plain_text: z.string().nullish(),
      mentioned_list: z.array(mention).nullish(),
    })
    .nullish(),
});

const click = person.extend({
  message_id: chatIdSchema,
  value: chatIdSchema,
  group_id: chatIdSchema,
  thread_id: chatIdSchema,
});
const direct = person.extend({ message });
const inGroup = z.object({
  group_id: chatIdSchema,
  message: message.extend({ sender: person.extend({ sender_type: z.number().nullish() }) }),
});
const added = z.object({ group: z.object({ group_id: chatIdSchema }).nullish() });

/** Replaces each `@name` with its email; a bot has none. Longer names go first, as one may begin with another. */
function replaceMentions({ text }: z.infer<typeof message>): string {
  return (text?.mentioned_list ?? [])
    .flatMap(({ username, email, seatalk_id }) => (username && seatalk_id !== EVERYONE ? [{ username, email }] : []))
    .sort((one, other) => other.username.length - one.username.length)
    .reduce(
      (written, { username, email }) =>
        written.replace(new RegExp(`(?<![\\w.])@${escapeRegExp(username)}`), () => ` ${email} `),
      text?.content ?? text?.plain_text ?? '',
    );
}

function listMentionedBots({ text }: z.infer<typeof message>): string[] {
  const bots = (text?.mentioned_list ?? []).filter(({ email, seatalk_id }) => !email && seatalk_id !== EVERYONE);
  return [...new Set(bots.map(({ seatalk_id }) => seatalk_id))];
}

function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function parseEvent({ event_id, event_type, event, timestamp }: z.infer<typeof envelope>): ChatCallback | undefined {
  const from = ({ employee_code: id, email }: z.infer<typeof person>, group: string) =>
    ({
      channel: 'seatalk',
      sentAt: timestamp * SECOND_MS,
      sender: { id, email, isOutsider: id === '' },
      chatId: group || id,
      isDirect: group === '',
    }) as const;
  // A mention inside a thread may come as two events, which share only the message's id.
  const messageFields = (one: z.infer<typeof message>, isAddressed: boolean) =>
    ({
      kind: 'message',
      key: one.message_id ? `message:${one.message_id}` : `event:${event_id}`,
      messageId: one.message_id,
      threadId: one.thread_id,
      quotedId: one.quoted_message_id,
      text: replaceMentions(one),
      isAddressed,
      bots: listMentionedBots(one),
    }) as const;

  switch (event_type) {
    case 'interactive_message_click': {
      const { message_id: messageId, thread_id: threadId, group_id, value, ...sender } = parseOrRefuse(click, event);
      return { ...from(sender, group_id), kind: 'click', key: `event:${event_id}`, messageId, threadId, value };
    }
    case 'message_from_bot_subscriber': {
      const parsed = parseOrRefuse(direct, event);
      return { ...from(parsed, ''), ...messageFields(parsed.message, true) };
    }
    case 'new_mentioned_message_received_from_group_chat':
    case 'new_message_received_from_thread': {
      const { group_id, message: parsed } = parseOrRefuse(inGroup, event);
      if ((parsed.sender.sender_type ?? PERSON) !== PERSON) return undefined;
      return { ...from(parsed.sender, group_id), ...messageFields(parsed, event_type.includes('mentioned')) };
    }
    default:
      return undefined;
  }
}

/** The signature is a plain SHA-256 of the body and the secret, so only the timestamp inside limits a replay. */
export function createSeatalkCallbackParser(app: { app_id: string; signing_secret: string }): ChatCallbackParser {
  return (headers, bytes, now) => {
    verifyCallbackSignature(
      'Signature',
      headers,
      createHash('sha256').update(bytes).update(app.signing_secret).digest('hex'),
    );
    const body = parseJsonBody(bytes.toString());
    if (Object(body).event_type === 'event_verification')
      return { answer: parseOrRefuse(z.object({ event: z.object({ seatalk_challenge: z.string() }) }), body).event };
    const parsed = parseOrRefuse(envelope, body);
    if (parsed.event_id === '') throw new Refusal('invalid', text('event_id: expected an id', 'event_id：不能为空'));
    if (parsed.app_id !== app.app_id)
      throw new Refusal(
        'unauthenticated',
        text('app_id: the event is for another app.', 'app_id：此事件属于另一个应用。'),
      );
    assertCallbackIsRecent(parsed.timestamp * SECOND_MS, now);
    const group = parsed.event_type === 'bot_added_to_group_chat' && parseOrRefuse(added, parsed.event).group?.group_id;
    if (group) return { joined: { channel: 'seatalk', key: `joined:${parsed.event_id}`, chatId: group } };
    return { callback: parseEvent(parsed) };
  };
}
