import type { IncomingHttpHeaders } from 'node:http';
import * as z from 'zod';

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
  sender: z.object({
    id: z.string(),
    email: z.string(),
    isOutsider: z.boolean(),
    /** On Slack's Enterprise Grid, where someone from another workspace may still be a colleague. */
    enterpriseId: z.string().optional(),
  }),
  /** The group or channel. In a SeaTalk one-to-one chat, the employee code. */
  chatId: z.string(),
  isDirect: z.boolean(),
  /** The person's message, or the card that they clicked. */
  messageId: z.string(),
  threadId: z.string(),
});

/** Something that a person did in a chat, in the same shape for every chat. */
export const chatCallbackSchema = z.discriminatedUnion('kind', [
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
export type ChatCallback = z.infer<typeof chatCallbackSchema>;
export type IncomingChatMessage = ChatCallback & { kind: 'message' };

/** The bot was added to a group. */
export const botJoinedGroupCallbackSchema = envelope.pick({ channel: true, key: true, chatId: true });
export type BotJoinedGroupCallback = z.infer<typeof botJoinedGroupCallbackSchema>;

/** Verifies a request's signature and parses it, or throws a `Refusal`. Events of no interest give no callback. */
export type ChatCallbackParser = (
  headers: IncomingHttpHeaders,
  bytes: Buffer,
  now: Date,
) => { answer?: object; callback?: ChatCallback | undefined; joined?: BotJoinedGroupCallback };
