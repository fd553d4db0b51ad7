import type { Delivery } from '@dod/store';
import type { SendOutcome } from './channels/channel.ts';
import type { Dependencies } from './dependencies.ts';

interface Attempt extends Pick<Delivery, 'channel' | 'kind'>, Partial<Pick<Delivery, 'recipient' | 'attempts'>> {
  incident: string | undefined;
  /** How many deliveries the one message covered. */
  count?: number;
}

/** Counts and logs an attempt at a delivery. */
export function logDeliveryAttempt({ log, metrics }: Dependencies, attempt: Attempt, outcome: SendOutcome): void {
  const { channel, kind, count = 1 } = attempt;
  metrics.deliveries.inc({ channel, kind, status: outcome.status }, count);
  if (outcome.status === 'delivered') log.info(attempt, 'delivered a notification');
  else if (outcome.status === 'refused')
    log.error({ ...attempt, reason: outcome.reason }, 'a channel refused a notification');
  else log.warn({ ...attempt, reason: outcome.reason }, 'a channel is unavailable, and will be tried again');
}
