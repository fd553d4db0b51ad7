// Sends what is pending in one of a chat's send queues, and records the outcome of each message.

import { ChatError, troubleOf } from '@dod/channels';
import { groupBy, messageOf } from '@dod/runtime';
import { changeIncident, takeTurn } from '@dod/store';
import type { Outcome } from '../channels/channel.ts';
import { report } from '../report.ts';
import { settlementOf } from '../retry.ts';
import { address, choicesFor, readdress } from './addressing.ts';
import { forEachGroup } from './groups.ts';
import { type Batch, type Lane, type Parcel } from './lane.ts';
import { type Owed, readOwed, settleAll } from './owed.ts';
import { NotNow, type Round } from './round.ts';

function reportAll(round: Round, lane: Lane, rows: Owed[], outcome: Outcome): void {
  const [first] = rows;
  if (!first) return;
  const { kind, recipient, incident } = first;
  report(round, { incident: incident.id, channel: lane.name, kind, recipient, count: rows.length }, outcome);
}

async function delivered(round: Round, lane: Lane, rows: Owed[], planId: string | void): Promise<void> {
  await round.store.transaction(async (tx) => {
    await settleAll(tx.db, rows, { status: 'delivered', error: null, deliveredAt: tx.now }, 1);
    if (planId && rows[0])
      await changeIncident(tx, rows[0].incident.id, { type: 'plan_delivered', planId, at: tx.now });
  });
  reportAll(round, lane, rows, { status: 'delivered' });
}

async function refused(round: Round, lane: Lane, rows: Owed[], error: string): Promise<void> {
  const choicesOf = await choicesFor(round, lane, rows);
  await round.store.transaction(async (tx) => {
    await takeTurn(tx, `readdress ${lane.name}`);
    await settleAll(tx.db, rows, { status: 'failed', error }, 1);
    await readdress(tx, lane, rows, choicesOf);
  });
  reportAll(round, lane, rows, { status: 'refused', reason: error });
}

/** The rest of the backlog waits as long. It counts no attempt, so it goes first if this message is the trouble. */
async function postponed(round: Round, lane: Lane, rows: Owed[], rest: Owed[], error: unknown): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const retryAfterMs = error instanceof ChatError ? error.retryAfterMs : undefined;
  const outcome = { status: 'unavailable', reason: messageOf(error), retryAfterMs } as const;
  const attempts = [...rows, ...rest].reduce((most, row) => Math.max(most, row.attempts), 0) + 1;
  const later = settlementOf({ ...first, attempts }, outcome, round.clock());
  await round.store.transaction(async (tx) => {
    await settleAll(tx.db, rows, later, 1);
    await settleAll(tx.db, rest, later, 0);
  });
  reportAll(round, lane, rows, outcome);
}

async function sendAll(round: Round, lane: Lane, parcels: Parcel[]): Promise<void> {
  for (const [index, parcel] of parcels.entries()) {
    try {
      await delivered(round, lane, parcel.rows, await parcel.send());
    } catch (error) {
      if (error instanceof NotNow) return;
      if (troubleOf(error) === 'away') {
        const rest = parcels.slice(index + 1).flatMap(({ rows }) => rows);
        return postponed(round, lane, parcel.rows, rest, error);
      }
      await refused(round, lane, parcel.rows, messageOf(error));
    }
  }
}

/** Recipients are served side by side, and whoever has waited longest asks for quota first. */
export async function serve(round: Round, lane: Lane): Promise<void> {
  await address(round, lane);
  const rows = await round.store.query((db) => readOwed(db, lane.name, { dueAt: round.clock() }));
  const rivals = new Set(rows.map(({ recipient }) => recipient)).size;
  await forEachGroup(
    rows,
    ({ recipient }) => recipient ?? '',
    async (backlog, recipient) => {
      const batches = [...groupBy(backlog, ({ incident }) => incident.id).values()];
      const urgency = ([{ incident }]: Batch): number => Number(incident.severity === 'critical');
      batches.sort((a, b) => a[0].attempts - b[0].attempts || urgency(b) - urgency(a));
      await sendAll(round, lane, await lane.pack(round, recipient, batches, rivals));
    },
  );
}
