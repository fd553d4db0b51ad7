import { MINUTE, SECOND } from '@dod/runtime';
import type { Delivery } from '@dod/store';
import type { Outcome } from './channels/channel.ts';
import type { Settlement } from './queue.ts';

const LONGEST = {
  urgent: { backOff: 15 * SECOND, retryAfter: MINUTE },
  normal: { backOff: MINUTE, retryAfter: 15 * MINUTE },
};

/** What becomes of a delivery after an attempt. Only a refusal ends the retries, and nothing ends a page's. */
export function settlementOf(
  { kind, queue, attempts }: Pick<Delivery, 'kind' | 'queue' | 'attempts'>,
  outcome: Outcome,
  now: Date,
): Settlement {
  if (outcome.status === 'delivered') return { status: 'delivered', error: null, deliveredAt: now };
  if (outcome.status === 'refused' && kind !== 'page') return { status: 'failed', error: outcome.reason };
  const longest = LONGEST[queue === 'urgent' ? 'urgent' : 'normal'];
  const backOff = Math.min(SECOND * 2 ** (attempts - 1), longest.backOff);
  const asked = Math.min((outcome.status === 'unavailable' && outcome.retryAfterMs) || 0, longest.retryAfter);
  return { status: 'owed', error: outcome.reason, nextAttemptAt: new Date(now.getTime() + Math.max(backOff, asked)) };
}
