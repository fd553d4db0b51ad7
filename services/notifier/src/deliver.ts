import { messageOf } from '@dod/runtime';
import type { Delivery } from '@dod/store';
import type { Channel, Outcome } from './channels/channel.ts';
import { composeCard, composeDigest } from './compose.ts';
import type { Context, Dependencies } from './dependencies.ts';
import { inTime } from './in-time.ts';
import type { Ledger } from './ledger.ts';
import type { Message } from './message.ts';
import { settlementOf } from './retry.ts';

async function messageFor(context: Context, delivery: Delivery, ledger: Ledger): Promise<Message> {
  const { config, publicUrl, clock, duty } = context;
  // The time keeps an id from coming round again in a new database.
  const idAt = (created: Date): string => `${delivery.id}-${created.getTime()}`;
  if (delivery.kind === 'digest') {
    const facts = await ledger.digestFacts(delivery);
    return composeDigest(idAt(facts.latest[0]?.notification.createdAt ?? clock()), facts, { config, publicUrl });
  }
  const facts = await ledger.cardFacts(delivery.notificationId);
  const { createdAt, team } = facts.notification;
  return composeCard(idAt(createdAt), facts, { config, publicUrl, onDuty: await duty.onDuty(team) });
}

function report({ log, metrics }: Dependencies, delivery: Delivery, outcome: Outcome): void {
  const { channel, kind, attempts } = delivery;
  metrics.deliveries.inc({ channel, kind, status: outcome.status });
  const about = { incident: kind === 'digest' ? undefined : delivery.incidentId, channel, kind, attempts };
  if (outcome.status === 'delivered') log.info(about, 'delivered a notification');
  else if (outcome.status === 'refused')
    log.error({ ...about, reason: outcome.reason }, 'a channel refused a notification');
  else log.warn({ ...about, reason: outcome.reason }, 'a channel is unavailable, and will be tried again');
}

/** One attempt at a leased delivery. It holds no connection to Postgres while sending. */
export async function deliver(
  dependencies: Context,
  channel: Channel,
  delivery: Delivery,
  ledger: Ledger,
): Promise<Outcome> {
  let message: Message | undefined;
  let outcome: Outcome;
  try {
    const composed = await messageFor(dependencies, delivery, ledger);
    message = composed;
    outcome = await inTime((signal) => channel.send(composed, signal), dependencies.lifetime.signal);
  } catch (error) {
    outcome = { status: 'unavailable', reason: messageOf(error) };
  }
  report(dependencies, delivery, outcome);
  const settlement = settlementOf(delivery, outcome, dependencies.clock());
  const plan = message?.kind === 'digest' ? undefined : message?.plan;
  await ledger.record(delivery, settlement, plan?.runsByItself ? plan.id : undefined);
  return outcome;
}
