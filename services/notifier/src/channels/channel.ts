import { type Config, listTeamAndAncestors } from '@dod/config';
import type { Notification } from '@dod/store';
import type { NotificationPayload } from '../payload.ts';

export type SendOutcome =
  | { status: 'delivered' }
  /** The other side is away or busy. It may have said for how long. */
  | { status: 'unavailable'; reason: string; retryAfterMs?: number }
  /** It answered, and would answer the same again. */
  | { status: 'refused'; reason: string };

/** A destination that deliveries can be queued for. */
export interface Route {
  /** Unique, and the same after a restart: deliveries are stored under it. */
  name: string;
  /** If true, it gets only the pages that other routes could not deliver. */
  fallback: boolean;
  /** If true, it wakes nobody, so a page is delivered to it as a card. */
  isSilent?: boolean;
  accepts(notification: Notification): boolean;
}

/** A route that sends one message for each notification. The notifier handles order, retries and content for it. */
export interface Channel extends Route {
  /** `delivered` vouches that the whole message was passed on, plan included. Must end when the signal is aborted. */
  send(message: NotificationPayload, signal: AbortSignal): Promise<SendOutcome>;
}

/** A team in the list includes its sub-teams. */
export function matchesSubscription(
  config: Config,
  { kinds, teams }: { kinds: string[]; teams?: string[] },
  { kind, team }: Notification,
): boolean {
  return (
    kinds.includes(kind) &&
    (!teams || listTeamAndAncestors(config.teams, team).some(({ name }) => teams.includes(name)))
  );
}
