import { type Config, lineage } from '@dod/config';
import type { Notification } from '@dod/store';
import type { NotificationPayload } from '../payload.ts';

export type SendOutcome =
  | { status: 'delivered' }
  /** The other side is away or busy. It may have said for how long. */
  | { status: 'unavailable'; reason: string; retryAfterMs?: number }
  /** It answered, and would answer the same again. */
  | { status: 'refused'; reason: string };

/** Where notifications can be owed to. */
export interface DeliveryRoute {
  /** Unique, and the same after a restart: deliveries are stored under it. */
  name: string;
  /** It is owed only the pages that other routes could not deliver. */
  fallback: boolean;
  /** A page is only a card to it. */
  isSilent?: boolean;
  accepts(notification: Notification): boolean;
}

/** A route that takes one message for each notification. It formats and sends; order, retries and content are done for it. */
export interface Channel extends DeliveryRoute {
  /** `delivered` vouches that the whole message was passed on, plan included. Must end when the signal is aborted. */
  send(message: NotificationPayload, signal: AbortSignal): Promise<SendOutcome>;
}

/** A team in the list stands for its sub-teams too. */
export function matchesSubscription(
  config: Config,
  { kinds, teams }: { kinds: string[]; teams?: string[] },
  { kind, team }: Notification,
): boolean {
  return kinds.includes(kind) && (!teams || lineage(config.teams, team).some(({ name }) => teams.includes(name)));
}
