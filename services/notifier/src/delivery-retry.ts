import { MINUTE_MS, SECOND_MS } from '@dod/runtime';
import type { Delivery } from '@dod/store';
import type { SendOutcome } from './channels/channel.ts';
import type { DeliveryUpdate } from './delivery-queue.ts';

const MAX_DELAYS = {
  urgent: { backOff: 15 * SECOND_MS, retryAfter: MINUTE_MS },
  normal: { backOff: MINUTE_MS, retryAfter: 15 * MINUTE_MS },
};

/** `askedMs` is the wait that the receiver asked for with Retry-After. */
export function computeRetryTime(queue: Delivery['queue'], attempts: number, now: Date, askedMs = 0): Date {
  const longest = MAX_DELAYS[queue === 'urgent' ? 'urgent' : 'normal'];
  const backOff = Math.min(SECOND_MS * 2 ** (attempts - 1), longest.backOff);
  return new Date(now.getTime() + Math.max(backOff, Math.min(askedMs, longest.retryAfter)));
}

/** Decides a delivery's state after an attempt. Only a refusal ends the retries, and a page is always retried. */
export function decideDeliveryUpdate(
  { kind, queue, attempts }: Pick<Delivery, 'kind' | 'queue' | 'attempts'>,
  outcome: SendOutcome,
  now: Date,
): DeliveryUpdate {
  if (outcome.status === 'delivered') return { status: 'delivered', error: null, deliveredAt: now };
  if (outcome.status === 'refused' && kind !== 'page') return { status: 'failed', error: outcome.reason };
  const asked = outcome.status === 'unavailable' ? outcome.retryAfterMs : undefined;
  return { status: 'owed', error: outcome.reason, nextAttemptAt: computeRetryTime(queue, attempts, now, asked) };
}
