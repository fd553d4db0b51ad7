import { messageOf } from '@dod/runtime';
import { changeIncident, type Delivery } from '@dod/store';
import type { LimitFunction } from 'p-limit';
import type { Channel, Outcome } from './channels/channel.ts';
import { composeCard, composeDigest } from './compose.ts';
import type { Context, Dependencies } from './dependencies.ts';
import { readCardFacts, readDigestFacts } from './facts.ts';
import { inTime } from './in-time.ts';
import type { Message } from './message.ts';
import { type Settlement, settle, supersedeCardsBefore } from './queue.ts';
import { settlementOf } from './retry.ts';

async function messageFor(context: Context, delivery: Delivery, withDatabase: LimitFunction): Promise<Message> {
  const { store, config, publicUrl, clock, duty } = context;
  // The time keeps an id from coming round again in a new database.
  const idAt = (created: Date): string => `${delivery.id}-${created.getTime()}`;
  if (delivery.kind === 'digest') {
    const facts = await withDatabase(() => store.query((db) => readDigestFacts(db, delivery)));
    return composeDigest(idAt(facts.latest[0]?.notification.createdAt ?? clock()), facts, { config, publicUrl });
  }
  const facts = await withDatabase(() => store.query((db) => readCardFacts(db, delivery.notificationId)));
  const { createdAt, team } = facts.notification;
  return composeCard(idAt(createdAt), facts, { config, publicUrl, onDuty: await duty.onDuty(team) });
}

function record({ store }: Dependencies, delivery: Delivery, settlement: Settlement, message?: Message): Promise<void> {
  const plan = message?.kind === 'digest' ? undefined : message?.plan;
  const { deliveredAt } = settlement;
  if (!deliveredAt || (delivery.kind !== 'page' && !plan?.runsByItself))
    return store.query((db) => settle(db, delivery, settlement));
  return store.transaction(async (tx) => {
    await settle(tx.db, delivery, settlement);
    if (delivery.kind === 'page') await supersedeCardsBefore(tx.db, delivery);
    if (plan?.runsByItself)
      await changeIncident(tx, delivery.incidentId, { type: 'plan_delivered', planId: plan.id, at: deliveredAt });
  });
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

/** One attempt at a leased delivery. Postgres is used only within `withDatabase`, and never while sending. */
export async function deliver(
  dependencies: Context,
  channel: Channel,
  delivery: Delivery,
  withDatabase: LimitFunction,
): Promise<Outcome> {
  let message: Message | undefined;
  let outcome: Outcome;
  try {
    const composed = await messageFor(dependencies, delivery, withDatabase);
    message = composed;
    outcome = await inTime((signal) => channel.send(composed, signal), dependencies.lifetime.signal);
  } catch (error) {
    outcome = { status: 'unavailable', reason: messageOf(error) };
  }
  report(dependencies, delivery, outcome);
  const settlement = settlementOf(delivery, outcome, dependencies.clock());
  await withDatabase(() => record(dependencies, delivery, settlement, message));
  return outcome;
}
