// A procedure's state with its journal. A record changes the state at once, and is committed before the next side effect.
import { setTimeout as sleep } from 'node:timers/promises';
import { runProgressedEvent } from '@dod/events';
import {
  applyJournalRecord,
  buildRunEvents,
  type JournalRecord,
  type RunEventDraft,
  type RunState,
} from '@dod/procedures';
import { Outage } from '@dod/runtime';
import { journal, runEvents, type StoredProcedureRun, type Tx } from '@dod/store';
import { and, eq } from 'drizzle-orm';
import { appendToJournalAndAudit, type NewJournalEntry } from '../engine/journal.ts';
import { lockAndRenewLeases } from '../engine/leases.ts';
import { HEALTH_POLL_INTERVAL_MS, type RunLease } from '../engine/types.ts';
import { writeCheckpointFile } from './checkpoint-file.ts';
import type { ProcedureEngineContext } from './context.ts';

export function toJournalEntry(
  { binding, confirmedBy }: RunState,
  step: number,
  record: JournalRecord,
): NewJournalEntry {
  const about = 'place' in record && { what: record.place?.step, target: record.place?.ip };
  const reason = record.phase === 'failed' || record.phase === 'refused' ? record.reason : undefined;
  const followUp = 'followUp' in record ? record.followUp : undefined;
  return {
    step,
    phase: record.phase,
    details: { ...record },
    about: { procedure: binding.skill.name, ...about, followUp, approver: confirmedBy, reason },
  };
}

export async function insertRunEvents(tx: Tx, runId: string, events: RunEventDraft[]): Promise<void> {
  const rows = events.map((one) => ({ runId, event: { run_id: runId, ...one, created_at: tx.now.toISOString() } }));
  if (rows.length > 0) await tx.db.insert(runEvents).values(rows);
}

export interface RunJournal {
  state: RunState;
  /** `data` is what the action answered. */
  record(record: JournalRecord, data?: RunEventDraft['data']): void;
  addEvent(events: RunEventDraft): void;
  /** Stores the buffered records under the lease. `last` releases the run, and must check the lease itself. */
  commit(last?: (tx: Tx) => Promise<void>): Promise<void>;
  /** Commits the record, and returns only while the lease is valid, so a replica that was frozen does not act. */
  commitIntent(record: JournalRecord): Promise<void>;
}

export function openRunJournal(
  context: ProcedureEngineContext,
  lease: RunLease,
  { state, facts }: StoredProcedureRun,
): RunJournal {
  const { store, bus, signal } = context;
  const { runId } = lease;
  let count = facts;
  const entries: NewJournalEntry[] = [];
  const events: RunEventDraft[] = [];
  let leasedUntil = new Date(0);

  async function write(tx: Tx, isRetry: boolean, last?: (tx: Tx) => Promise<void>): Promise<void> {
    const [first] = entries;
    // Check the lease before reading the journal: after a takeover, another replica's records have the same numbers.
    if (!last) leasedUntil = await lockAndRenewLeases(tx, lease.holder);
    // An earlier commit may have succeeded even though its response was lost.
    if (isRetry && first && (await tx.db.$count(journal, and(eq(journal.runId, runId), eq(journal.step, first.step)))))
      return;
    await last?.(tx);
    if (first) await appendToJournalAndAudit(tx, lease, entries);
    await insertRunEvents(tx, runId, events);
    // Write the checkpoint before the commit, so that it exists when clients learn that the run has stopped.
    if (last) writeCheckpointFile(context, state);
  }

  const runJournal: RunJournal = {
    state,
    record(record, data) {
      applyJournalRecord(state, record);
      entries.push(toJournalEntry(state, count++, record));
      events.push(...buildRunEvents(state, record, data));
    },
    addEvent: (one) => void events.push(one),
    async commit(last) {
      if (entries.length + events.length === 0) return;
      // Retry through an outage of Postgres. If an outcome is lost, a person has to find out what happened.
      for (let isRetry = false; ; isRetry = true) {
        try {
          await store.transaction((tx) => write(tx, isRetry, last));
          break;
        } catch (error) {
          if (!(error instanceof Outage)) throw error;
          await sleep(HEALTH_POLL_INTERVAL_MS, undefined, { signal });
        }
      }
      events.length = 0;
      bus.announce(runProgressedEvent, [{ runId }]);
      if (entries.splice(0).length > 0 && !last) writeCheckpointFile(context, state);
    },
    async commitIntent(record) {
      runJournal.record(record);
      await runJournal.commit();
      while (context.clock() >= leasedUntil)
        leasedUntil = await store.transaction((tx) => lockAndRenewLeases(tx, lease.holder));
    },
  };
  return runJournal;
}
