import { type Config, listTeamAndAncestors } from '@dod/config';
import { type HttpResponse, isNonRetryableHttpStatus, parseRetryAfterMs } from '@dod/runtime';
import type { Delivery, Notification } from '@dod/store';
import type { NotificationPayload } from '../notification-payload.ts';

export type SendOutcome =
  | { status: 'delivered' }
  /** The other side is away or busy. It may have said for how long. */
  | { status: 'unavailable'; reason: string; retryAfterMs?: number }
  /** It answered, and would answer the same again. */
  | { status: 'refused'; reason: string };

/** A destination that deliveries can be queued for. */
export interface DeliveryRoute {
  /** Unique, and the same after a restart: deliveries are stored under it. */
  name: string;
  /** If true, it gets only the pages that other routes could not deliver. */
  fallback: boolean;
  /** If true, it wakes nobody, so a page is delivered to it as a card. */
  isSilent?: boolean;
  /** If true, it gets every other notification as a card, even as a fallback, so that it can withdraw its pages. */
  followsPages?: boolean;
  accepts(notification: Notification): boolean;
}

/** A route that sends one message for each notification. The notifier handles order, retries and content for it. */
export interface NotificationChannel extends DeliveryRoute {
  /** If true, `delivered` vouches that the whole plan was passed on, which starts the time to object. */
  showsPlans?: boolean;
  /** `skipped` says that the channel had nothing to send. Must end when the signal is aborted. */
  send(message: NotificationPayload, signal: AbortSignal, delivery: Delivery): Promise<SendOutcomeOrSkipped>;
}

export type SendOutcomeOrSkipped = SendOutcome | { status: 'skipped' };

export function toSendOutcome(
  receiver: string,
  { ok, status, headers }: Omit<HttpResponse, 'body' | 'json'>,
  now: Date,
): SendOutcome {
  if (ok) return { status: 'delivered' };
  const isRedirect = status >= 300 && status < 400;
  const reason = `${receiver} answered ${status}${isRedirect ? ', and redirects are not followed' : ''}.`;
  if (isNonRetryableHttpStatus(status)) return { status: 'refused', reason };
  return { status: 'unavailable', reason, retryAfterMs: parseRetryAfterMs(headers['retry-after'], now) || undefined };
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
