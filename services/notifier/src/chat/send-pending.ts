// Sends what is pending in one of a chat's send queues, and records the outcome of each message.

import { ChatError, getChatErrorKind } from '@dod/channels';
import { errorMessage, groupBy } from '@dod/runtime';
import { applyIncidentSignals, takeAdvisoryLock } from '@dod/store';
import type { SendOutcome } from '../channels/channel.ts';
import { decideDeliveryUpdate } from '../delivery-retry.ts';
import { logDeliveryAttempt } from '../log-delivery-attempt.ts';
import { assignNextRecipients, assignRecipients, loadRecipientChoices } from './assign-recipients.ts';
import { parseRecipient } from './configured-chats.ts';
import { forEachGroupConcurrently } from './for-each-group.ts';
import { listPendingDeliveries, type PendingDelivery, updateDeliveries } from './pending-deliveries.ts';
import { SendDeferredError } from './send-loop.ts';
import type { OutgoingMessage, QueueSendRound, RecipientIncidentBacklog } from './send-queue.ts';

function logOutcome(round: QueueSendRound, rows: PendingDelivery[], outcome: SendOutcome): void {
  const [first] = rows;
  if (!first) return;
  const { kind, recipient, incident } = first;
  const attempt = { incident: incident.id, channel: round.queue.name, kind, recipient, count: rows.length };
  logDeliveryAttempt(round, attempt, outcome);
}

async function recordDelivered(round: QueueSendRound, rows: PendingDelivery[], planId: string | void): Promise<void> {
  await round.store.transaction(async (tx) => {
    await updateDeliveries(tx.db, rows, { status: 'delivered', error: null, deliveredAt: tx.now }, 1);
    if (planId && rows[0])
      await applyIncidentSignals(tx, rows[0].incident.id, { type: 'plan_delivered', planId, at: tx.now });
  });
  logOutcome(round, rows, { status: 'delivered' });
}

async function recordRefused(round: QueueSendRound, rows: PendingDelivery[], error: string): Promise<void> {
  const getChoices = await loadRecipientChoices(round, rows);
  await round.store.transaction(async (tx) => {
    await takeAdvisoryLock(tx, `readdress ${round.queue.name}`);
    await updateDeliveries(tx.db, rows, { status: 'failed', error }, 1);
    await assignNextRecipients(tx, round.queue.name, rows, getChoices);
  });
  logOutcome(round, rows, { status: 'refused', reason: error });
}

/** The rest of the backlog waits as long but counts no attempt, so it goes first in case this message is at fault. */
async function recordPostponed(
  round: QueueSendRound,
  rows: PendingDelivery[],
  rest: PendingDelivery[],
  error: unknown,
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const retryAfterMs = error instanceof ChatError ? error.retryAfterMs : undefined;
  const outcome = { status: 'unavailable', reason: errorMessage(error), retryAfterMs } as const;
  const attempts = [...rows, ...rest].reduce((most, row) => Math.max(most, row.attempts), 0) + 1;
  const later = decideDeliveryUpdate({ ...first, attempts }, outcome, round.clock());
  await round.store.transaction(async (tx) => {
    await updateDeliveries(tx.db, rows, later, 1);
    await updateDeliveries(tx.db, rest, later, 0);
  });
  logOutcome(round, rows, outcome);
}

async function sendAll(round: QueueSendRound, messages: OutgoingMessage[]): Promise<void> {
  for (const [index, message] of messages.entries()) {
    try {
      await recordDelivered(round, message.rows, await message.send());
    } catch (error) {
      if (error instanceof SendDeferredError) return;
      if (getChatErrorKind(error) === 'away') {
        const rest = messages.slice(index + 1).flatMap(({ rows }) => rows);
        return recordPostponed(round, message.rows, rest, error);
      }
      await recordRefused(round, message.rows, errorMessage(error));
    }
  }
}

/** Recipients are served side by side, and whoever has waited longest asks for quota first. */
export async function sendPendingDeliveries(round: QueueSendRound): Promise<void> {
  await assignRecipients(round);
  const rows = await round.store.query((db) => listPendingDeliveries(db, round.queue.name, { dueAt: round.clock() }));
  const recipientCount = new Set(rows.map(({ recipient }) => recipient)).size;
  await forEachGroupConcurrently(
    rows,
    ({ recipient }) => recipient ?? '',
    async (backlog, recipient) => {
      const backlogs = [...groupBy(backlog, ({ incident }) => incident.id).values()];
      const urgency = ([{ incident }]: RecipientIncidentBacklog): number => Number(incident.severity === 'critical');
      backlogs.sort((a, b) => a[0].attempts - b[0].attempts || urgency(b) - urgency(a));
      const recipientRound = { ...round, recipient, to: parseRecipient(recipient), recipientCount };
      await sendAll(round, await round.queue.buildMessages(recipientRound, backlogs));
    },
  );
}
