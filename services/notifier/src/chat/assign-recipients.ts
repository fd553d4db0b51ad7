// Splits a chat's delivery into one for each recipient, and moves on to the next choice when one is unreachable.

import { groupBy } from '@dod/runtime';
import { deliveries, equalsAnySql, insertRows, type Tx, updateRows } from '@dod/store';
import { listPageRecipients } from '@dod/teams';
import { and, eq } from 'drizzle-orm';
import type { NewDelivery } from '../delivery-queue.ts';
import { listPendingDeliveries, type PendingDelivery, updateDeliveries } from './pending-deliveries.ts';
import type { QueueSendRound } from './send-queue.ts';

const NO_RECIPIENT = 'There is nobody to tell. Give the team a rota or a lead, or add an admin under users.';

/** Gives a delivery's choices of recipients, the first choice first. */
type RecipientChoices = (row: PendingDelivery) => string[][];

export async function loadRecipientChoices(round: QueueSendRound, rows: PendingDelivery[]): Promise<RecipientChoices> {
  const teams = [...new Set(rows.map(({ notification }) => notification.team))];
  const onDuty = new Map(
    await Promise.all(teams.map(async (team) => [team, await round.duty.findPeople(team)] as const)),
  );
  return ({ notification, incident: { assignee } }) =>
    round.queue.chooseRecipients(
      round.chat.listGroups(notification.team),
      listPageRecipients({ ...notification, assignee }, onDuty.get(notification.team) ?? {}, round.config),
    );
}

function copyForRecipients(tx: Tx, channel: string, row: PendingDelivery, recipients: string[]): NewDelivery[] {
  const { notificationId, kind, queue, incident } = row;
  const copy = { notificationId, kind, queue, incidentId: incident.id, channel, nextAttemptAt: tx.now };
  return recipients.map((recipient) => ({ ...copy, recipient, status: 'owed' }));
}

export async function assignRecipients(round: QueueSendRound): Promise<void> {
  const channel = round.queue.name;
  const rows = await round.store.query((db) => listPendingDeliveries(db, channel, 'unaddressed'));
  if (rows.length === 0) return;
  const getChoices = await loadRecipientChoices(round, rows);
  const chosen = rows.map((row) => ({ row, recipients: getChoices(row)[0] ?? [] }));
  const unassigned = chosen.filter(({ recipients }) => recipients.length === 0).map(({ row }) => row);
  await round.store.transaction(async (tx) => {
    const firsts = chosen.map(({ row: { id }, recipients: [recipient = null] }) => ({ id, recipient }));
    await updateRows(tx.db, deliveries, 'id', firsts);
    const others = chosen.flatMap(({ row, recipients }) => copyForRecipients(tx, channel, row, recipients.slice(1)));
    await insertRows(tx.db, deliveries, others);
    await updateDeliveries(tx.db, unassigned, { status: 'failed', error: NO_RECIPIENT }, 0);
  });
  const [first] = unassigned;
  if (first) round.log.error({ incident: first.incident.id, channel, count: unassigned.length }, NO_RECIPIENT);
}

/** Queues each refused delivery for the first choice of recipients that has not been tried, if there is one. */
export async function assignNextRecipients(
  tx: Tx,
  channel: string,
  rows: PendingDelivery[],
  getChoices: RecipientChoices,
): Promise<void> {
  const { notificationId, incidentId, recipient } = deliveries;
  const incidentIds = rows.map(({ incident }) => incident.id);
  const siblings = await tx.db
    .select({ notificationId, recipient })
    .from(deliveries)
    .where(and(equalsAnySql(incidentId, incidentIds), eq(deliveries.channel, channel)));
  const byNotification = groupBy(siblings, (one) => String(one.notificationId));
  const next = rows.flatMap((row) => {
    const tried = byNotification.get(String(row.notificationId))?.map((one) => one.recipient);
    const untried = getChoices(row).map((choice) => choice.filter((one) => !tried?.includes(one)));
    return copyForRecipients(tx, channel, row, untried.find((choice) => choice.length > 0) ?? []);
  });
  await insertRows(tx.db, deliveries, next);
}
