import { messageOf } from '@dod/runtime';
import type { Delivery } from '@dod/store';
import type { Channel, Outcome } from './channels/channel.ts';
import { composeCard, composeDigest } from './compose.ts';
import type { Context } from './dependencies.ts';
import { inTime } from './in-time.ts';
import type { Ledger } from './ledger.ts';
import type { Message } from './message.ts';
import { report } from './report.ts';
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

/** One attempt at a leased delivery. It holds no connection to Postgres while sending. */
export async function deliver(
  context: Context,
  channel: Channel,
  delivery: Delivery,
  ledger: Ledger,
): Promise<Outcome> {
  let message: Message | undefined;
  let outcome: Outcome;
  try {
    const composed = await messageFor(context, delivery, ledger);
    message = composed;
    outcome = await inTime((signal) => channel.send(composed, signal), context.lifetime.signal);
  } catch (error) {
    outcome = { status: 'unavailable', reason: messageOf(error) };
  }
  const { kind, attempts, incidentId } = delivery;
  report(
    context,
    { incident: kind === 'digest' ? undefined : incidentId, channel: channel.name, kind, attempts },
    outcome,
  );
  const settlement = settlementOf(delivery, outcome, context.clock());
  const plan = message?.kind === 'digest' ? undefined : message?.plan;
  await ledger.record(delivery, settlement, plan?.runsByItself ? plan.id : undefined);
  return outcome;
}
