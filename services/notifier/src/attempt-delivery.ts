import { errorMessage } from '@dod/runtime';
import type { Delivery } from '@dod/store';
import { listPageRecipients } from '@dod/teams';
import type { BatchedDeliveryStore } from './batched-delivery-store.ts';
import { buildDigestPayload, buildIncidentPayload } from './build-payload.ts';
import type { NotificationChannel, SendOutcomeOrSkipped } from './channels/channel.ts';
import { decideDeliveryUpdate } from './delivery-retry.ts';
import type { NotifierContext } from './dependencies.ts';
import { logDeliveryAttempt } from './log-delivery-attempt.ts';
import type { NotificationPayload } from './notification-payload.ts';
import { withSendTimeout } from './send-timeout.ts';

async function loadPayload(
  context: NotifierContext,
  delivery: Delivery,
  deliveryLog: BatchedDeliveryStore,
): Promise<NotificationPayload> {
  const { config, publicUrl, clock, duty } = context;
  // The time keeps ids unique if the database is recreated.
  const idAt = (created: Date): string => `${delivery.id}-${created.getTime()}`;
  if (delivery.kind === 'digest') {
    const data = await deliveryLog.readDigestData(delivery);
    return buildDigestPayload(idAt(data.latest[0]?.notification.createdAt ?? clock()), data, { config, publicUrl });
  }
  const data = await deliveryLog.readIncidentData(delivery.notificationId);
  const { createdAt, team } = data.notification;
  const people = await duty.findPeople(team);
  const [paged] = listPageRecipients({ ...data.notification, assignee: data.incident.assignee }, people, config);
  return buildIncidentPayload(idAt(createdAt), data, { config, publicUrl, onDuty: people.primary, paged });
}

/** One attempt at a leased delivery. It holds no connection to Postgres while sending. */
export async function attemptDelivery(
  context: NotifierContext,
  channel: NotificationChannel,
  delivery: Delivery,
  deliveryLog: BatchedDeliveryStore,
): Promise<SendOutcomeOrSkipped> {
  let message: NotificationPayload | undefined;
  let outcome: SendOutcomeOrSkipped;
  try {
    const composed = await loadPayload(context, delivery, deliveryLog);
    message = composed;
    outcome = await withSendTimeout((signal) => channel.send(composed, signal, delivery), context.lifetime.signal);
  } catch (error) {
    outcome = { status: 'unavailable', reason: errorMessage(error) };
  }
  if (outcome.status === 'skipped') {
    await deliveryLog.record(delivery, { status: 'superseded', error: null }, undefined);
    return outcome;
  }
  const { kind, attempts, incidentId } = delivery;
  const incident = kind === 'digest' ? undefined : incidentId;
  logDeliveryAttempt(context, { incident, channel: channel.name, kind, attempts }, outcome);
  const update = decideDeliveryUpdate(delivery, outcome, context.clock());
  const plan = message?.kind === 'digest' ? undefined : message?.plan;
  await deliveryLog.record(delivery, update, channel.showsPlans && plan?.runsByItself ? plan.id : undefined);
  return outcome;
}
