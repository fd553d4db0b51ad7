import type { Clock } from '@dod/runtime';
import * as z from 'zod';
import { ChatError } from '../chat-client.ts';
import { truncate } from '../truncate.ts';

/** The webhook of a group in a chat. It can only send, and only to that group. */
export interface GroupBotSettings {
  url: string;
  secret?: string | undefined;
  publicUrl: string;
  clock: Clock;
}

/** Some answers give their code as a string. */
export const groupBotErrorCodeSchema = z.union([
  z.int(),
  z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number),
]);
export const errcodeResponseSchema = z.object({ errcode: groupBotErrorCodeSchema, errmsg: z.string().default('') });

/** These chats refuse a message inside an HTTP 200. `waits` has the codes that pass, each with how long to wait. */
export function throwOnErrorCode(chat: string, code: number, reason: string, waits: Record<number, number>): void {
  if (code === 0) return;
  const message = `${chat} answered code ${code}${reason && `: ${truncate(reason, 200)}`}`;
  throw new ChatError(code in waits ? 'away' : 'refused', message, waits[code]);
}
