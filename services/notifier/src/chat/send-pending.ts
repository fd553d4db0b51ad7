// Sends what is pending in one of a chat's send queues, and records the outcome of each message.

import { ChatError, getChatErrorKind } from '@dod/channels';
import { groupBy, messageOf } from '@dod/runtime';
import { changeIncident, takeTurn } from '@dod/store';
import type { SendOutcome } from '../channels/channel.ts';
import { logDeliveryAttempt } from '../log-attempt.ts';
import { decideDeliveryUpdate } from '../retry.ts';
import { forEachGroup } from './for-each-group.ts';
import { listPendingDeliveries, type PendingDelivery, updateDeliveries } from './pending-deliveries.ts';
import { assignNextRecipients, assignRecipients, loadRecipientChoices } from './recipients.ts';
import { type SendContext, SendDeferred } from './send-loop.ts';
import { type IncidentBacklog, type OutgoingMessage, type SendQueue } from './send-queue.ts';

function reportAll(round: SendContext, sendQueue: SendQueue, rows: PendingDelivery[], outcome: SendOutcome): void {
  const [first] = rows;
  if (!first) return;
  const { kind, recipient, incident } = first;
  logDeliveryAttempt(
    round,
    { incident: incident.id, channel: sendQueue.name, kind, recipient, count: rows.length },
    outcome,
  );
}

async function recordDelivered(
  round: SendContext,
  sendQueue: SendQueue,
  rows: PendingDelivery[],
  planId: string | void,
): Promise<void> {
  await round.store.transaction(async (tx) => {
    await updateDeliveries(tx.db, rows, { status: 'delivered', error: null, deliveredAt: tx.now }, 1);
    if (planId && rows[0])
      await changeIncident(tx, rows[0].incident.id, { type: 'plan_delivered', planId, at: tx.now });
  });
  reportAll(round, sendQueue, rows, { status: 'delivered' });
}

async function recordRefused(
  round: SendContext,
  sendQueue: SendQueue,
  rows: PendingDelivery[],
  error: string,
): Promise<void> {
  const getChoices = await loadRecipientChoices(round, sendQueue, rows);
  await round.store.transaction(async (tx) => {
    await takeTurn(tx, `readdress ${sendQueue.name}`);
    await updateDeliveries(tx.db, rows, { status: 'failed', error }, 1);
    await assignNextRecipients(tx, sendQueue, rows, getChoices);
  });
  reportAll(round, sendQueue, rows, { status: 'refused', reason: error });
}

/** The rest of the backlog waits as long but counts no attempt, so it goes first in case this message is at fault. */
async function recordPostponed(
  round: SendContext,
  sendQueue: SendQueue,
  rows: PendingDelivery[],
  rest: PendingDelivery[],
  error: unknown,
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const retryAfterMs = error instanceof ChatError ? error.retryAfterMs : undefined;
  const outcome = { status: 'unavailable', reason: messageOf(error), retryAfterMs } as const;
  const attempts = [...rows, ...rest].reduce((most, row) => Math.max(most, row.attempts), 0) + 1;
  const later = decideDeliveryUpdate({ ...first, attempts }, outcome, round.clock());
  await round.store.transaction(async (tx) => {
    await updateDeliveries(tx.db, rows, later, 1);
    await updateDeliveries(tx.db, rest, later, 0);
  });
  reportAll(round, sendQueue, rows, outcome);
}

async function sendAll(round: SendContext, sendQueue: SendQueue, outgoingMessages: OutgoingMessage[]): Promise<void> {
  for (const [index, outgoing] of outgoingMessages.entries()) {
    try {
      await recordDelivered(round, sendQueue, outgoing.rows, await outgoing.send());
    } catch (error) {
      if (error instanceof SendDeferred) return;
      if (getChatErrorKind(error) === 'away') {
        const rest = outgoingMessages.slice(index + 1).flatMap(({ rows }) => rows);
        return recordPostponed(round, sendQueue, outgoing.rows, rest, error);
      }
      await recordRefused(round, sendQueue, outgoing.rows, messageOf(error));
    }
  }
}

/** Recipients are served side by side, and whoever has waited longest asks for quota first. */
export async function sendPendingDeliveries(round: SendContext, sendQueue: SendQueue): Promise<void> {
  await assignRecipients(round, sendQueue);
  const rows = await round.store.query((db) => listPendingDeliveries(db, sendQueue.name, { dueAt: round.clock() }));
  const recipientCount = new Set(rows.map(({ recipient }) => recipient)).size;
  await forEachGroup(
    rows,
    ({ recipient }) => recipient ?? '',
    async (backlog, recipient) => {
      const backlogs = [...groupBy(backlog, ({ incident }) => incident.id).values()];
      const urgency = ([{ incident }]: IncidentBacklog): number => Number(incident.severity === 'critical');
      backlogs.sort((a, b) => a[0].attempts - b[0].attempts || urgency(b) - urgency(a));
      await sendAll(round, sendQueue, await sendQueue.buildMessages(round, recipient, backlogs, recipientCount));
    },
  );
}
