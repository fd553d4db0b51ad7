import { MINUTE, SECOND } from '@dod/runtime';
import type { Delivery } from '@dod/store';
import type { Outcome } from './channels/channel.ts';
import type { Settlement } from './queue.ts';

const LONGEST = {
  urgent: { backOff: 15 * SECOND, retryAfter: MINUTE },
  normal: { backOff: MINUTE, retryAfter: 15 * MINUTE },
};

/** `askedMs` is how long the other side wants to be left alone. */
export function retryAt(queue: Delivery['queue'], attempts: number, now: Date, askedMs = 0): Date {
  const longest = LONGEST[queue === 'urgent' ? 'urgent' : 'normal'];
  const backOff = Math.min(SECOND * 2 ** (attempts - 1), longest.backOff);
  return new Date(now.getTime() + Math.max(backOff, Math.min(askedMs, longest.retryAfter)));
}

/** What becomes of a delivery after an attempt. Only a refusal ends the retries, and nothing ends a page's. */
export function settlementOf(
  { kind, queue, attempts }: Pick<Delivery, 'kind' | 'queue' | 'attempts'>,
  outcome: Outcome,
  now: Date,
): Settlement {
  if (outcome.status === 'delivered') return { status: 'delivered', error: null, deliveredAt: now };
  if (outcome.status === 'refused' && kind !== 'page') return { status: 'failed', error: outcome.reason };
  const asked = outcome.status === 'unavailable' ? outcome.retryAfterMs : undefined;
  return { status: 'owed', error: outcome.reason, nextAttemptAt: retryAt(queue, attempts, now, asked) };
}
