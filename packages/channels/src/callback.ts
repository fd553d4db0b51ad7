import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { MINUTE, messageOf, Refusal, text, verbatim } from '@dod/runtime';
import * as z from 'zod';

/** A signed callback that is older than this, or as far ahead, is taken for a replay. */
const MAX_CLOCK_SKEW = 5 * MINUTE;

/** Printable ASCII, as every id of both chats is. Absent, null and empty all become ''. */
export const chatIdSchema = z
  .string()
  .regex(/^[ -~]{0,300}$/)
  .nullish()
  .transform((id) => id ?? '');

const envelope = z.object({
  channel: z.enum(['seatalk', 'slack']),
  /** The same for every delivery of one message or click. */
  key: z.string(),
  /** By the chat's clock, in milliseconds since 1970. */
  sentAt: z.number(),
  /** The chat's own id of a person. Slack gives no email. */
  sender: z.object({ id: z.string(), email: z.string(), isOutsider: z.boolean() }),
  /** The group or channel. In a SeaTalk one-to-one chat, the employee code. */
  chatId: z.string(),
  isDirect: z.boolean(),
  /** The person's message, or the card that they clicked. */
  messageId: z.string(),
  threadId: z.string(),
});

/** Something that a person did in a chat, in the same shape for every chat. */
export const callback = z.discriminatedUnion('kind', [
  envelope.extend({ kind: z.literal('click'), value: z.string() }),
  envelope.extend({
    kind: z.literal('message'),
    /** Without the bot's own mention. Other people appear as their email, or as `<@id>`. */
    text: z.string(),
    quotedId: z.string(),
    /** False for a post in a thread that does not mention the bot. */
    isAddressed: z.boolean(),
    /** The ids of the mentioned bots, where the chat does not say which of them is this one. */
    bots: z.array(z.string()).default([]),
  }),
]);
export type ChatCallback = z.infer<typeof callback>;

/** The bot was added to a group. */
export const joining = envelope.pick({ channel: true, key: true, chatId: true });
export type GroupJoin = z.infer<typeof joining>;

/** Verifies a request's signature and parses it, or throws a `Refusal`. Events of no interest give no callback. */
export type CallbackParser = (
  headers: IncomingHttpHeaders,
  bytes: Buffer,
  now: Date,
) => { answer?: object; callback?: ChatCallback | undefined; joined?: GroupJoin };

export function checkSignature(header: string, headers: IncomingHttpHeaders, expected: string): void {
  const parsed = Buffer.from(String(headers[header.toLowerCase()] ?? '').toLowerCase());
  if (parsed.length !== expected.length || !timingSafeEqual(parsed, Buffer.from(expected)))
    throw new Refusal(
      'unauthenticated',
      text(
        `${header}: it does not fit the body. Check signing_secret.`,
        `${header}：与请求体不符，请检查 signing_secret。`,
      ),
    );
}

export function checkAge(sentAt: number, now: Date): void {
  if (!(Math.abs(now.getTime() - sentAt) <= MAX_CLOCK_SKEW))
    throw new Refusal(
      'unauthenticated',
      text(
        'timestamp: it is more than 5 minutes from now. Check the clock.',
        'timestamp：与当前时间相差超过 5 分钟，请检查时钟。',
      ),
    );
}

export function parseOrRefuse<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Refusal('invalid', verbatim(z.prettifyError(parsed.error)));
  return parsed.data;
}

export function parseJsonBody(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Refusal(
      'invalid',
      text(`body: expected JSON (${messageOf(error)})`, `body：应为 JSON（${messageOf(error)}）`),
    );
  }
}
