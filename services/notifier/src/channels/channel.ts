import type { Notification } from '@dod/store';
import type { Message } from '../message.ts';

export type Outcome =
  | { status: 'delivered' }
  /** The other side is away or busy. It may have said for how long. */
  | { status: 'unavailable'; reason: string; retryAfterMs?: number }
  /** It answered, and would answer the same again. */
  | { status: 'refused'; reason: string };

/** A place where people hear from dod-agent. A channel formats and sends; order, retries and content are done for it. */
export interface Channel {
  /** Unique, and the same after a restart: deliveries are stored under it. */
  name: string;
  takes(notification: Notification): boolean;
  /** `delivered` vouches that the whole message was passed on, plan included. Must end when the signal is aborted. */
  send(message: Message, signal: AbortSignal): Promise<Outcome>;
}
