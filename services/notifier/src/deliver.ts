import { messageOf, SECOND } from '@dod/runtime';
import { changeIncident, type Delivery } from '@dod/store';
import type { LimitFunction } from 'p-limit';
import type { Channel, Outcome } from './channels/channel.ts';
import { composeCard, composeDigest } from './compose.ts';
import type { Dependencies } from './dependencies.ts';
import { readCardFacts, readDigestFacts } from './facts.ts';
import type { Message } from './message.ts';
import { SEND_TIMEOUT_MS, type Settlement, settle, supersedeCardsBefore } from './queue.ts';
import { settlementOf } from './retry.ts';

/** At shutdown, a message on its way has this long to arrive. */
const GRACE_MS = 2 * SECOND;

function messageFor({ store, config, publicUrl, clock }: Dependencies, delivery: Delivery): Promise<Message> {
  const setting = { config, publicUrl, now: clock() };
  // The time keeps an id from coming round again in a new database.
  const idAt = (created: Date): string => `${delivery.id}-${created.getTime()}`;
  return store.query(async (db) => {
    if (delivery.kind === 'digest') {
      const facts = await readDigestFacts(db, delivery);
      return composeDigest(idAt(facts.latest[0]?.notification.createdAt ?? setting.now), facts, setting);
    }
    const facts = await readCardFacts(db, delivery);
    return composeCard(idAt(facts.notification.createdAt), facts, setting);
  });
}

async function sendInTime(channel: Channel, message: Message, stopping: AbortSignal): Promise<Outcome> {
  const controller = new AbortController();
  const giveUpAfter = (ms: number, reason: string): NodeJS.Timeout =>
    setTimeout(() => controller.abort(new Error(reason)), ms).unref();
  const hurry = (): void => void giveUpAfter(GRACE_MS, 'dod-agent stopped before the answer came.');
  const timer = giveUpAfter(SEND_TIMEOUT_MS, `No answer came within ${SEND_TIMEOUT_MS / SECOND} seconds.`);
  if (stopping.aborted) hurry();
  stopping.addEventListener('abort', hurry);
  try {
    return await channel.send(message, controller.signal);
  } catch (error) {
    throw controller.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', hurry);
    // This also hangs up on an answer whose body never ends.
    controller.abort();
  }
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
  dependencies: Dependencies,
  channel: Channel,
  delivery: Delivery,
  withDatabase: LimitFunction,
): Promise<Outcome> {
  let message: Message | undefined;
  let outcome: Outcome;
  try {
    message = await withDatabase(() => messageFor(dependencies, delivery));
    outcome = await sendInTime(channel, message, dependencies.lifetime.signal);
  } catch (error) {
    outcome = { status: 'unavailable', reason: messageOf(error) };
  }
  report(dependencies, delivery, outcome);
  const settlement = settlementOf(delivery, outcome, dependencies.clock());
  await withDatabase(() => record(dependencies, delivery, settlement, message));
  return outcome;
}
