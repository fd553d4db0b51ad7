// A procedure's state with its journal. A record changes the state at once, and is committed before the next side effect.
import { setTimeout as sleep } from 'node:timers/promises';
import { runProgressed } from '@dod/events';
import { apply, type Fact, type News, newsOf, type RunState } from '@dod/procedures';
import { Outage } from '@dod/runtime';
import { journal, runEvents, type StoredRun, type Tx } from '@dod/store';
import { and, eq } from 'drizzle-orm';
import { append, type Entry } from '../engine/journal.ts';
import { holdLeases } from '../engine/leases.ts';
import { type Hold, POLL_MS } from '../engine/run.ts';
import { saveCheckpoint } from './checkpoint-file.ts';
import type { Runner } from './runner.ts';

export function entryOf({ binding, confirmedBy }: RunState, step: number, fact: Fact): Entry {
  const about = 'place' in fact && { what: fact.place?.step, target: fact.place?.ip };
  const reason = fact.phase === 'failed' ? fact.reason : undefined;
  return {
    step,
    phase: fact.phase,
    details: { ...fact },
    about: { procedure: binding.skill.name, ...about, approver: confirmedBy, reason },
  };
}

export async function publish(tx: Tx, runId: string, news: News[]): Promise<void> {
  const rows = news.map((one) => ({ runId, event: { run_id: runId, ...one, created_at: tx.now.toISOString() } }));
  if (rows.length > 0) await tx.db.insert(runEvents).values(rows);
}

export interface Ledger {
  state: RunState;
  /** `data` is what the action answered. */
  note(fact: Fact, data?: News['data']): void;
  tell(news: News): void;
  /** Stores the buffered records under the lease. `last` releases the run, and must check the lease itself. */
  commit(last?: (tx: Tx) => Promise<void>): Promise<void>;
  /** Commits the record, and returns only while the lease is valid, so a replica that was frozen does not act. */
  intend(fact: Fact): Promise<void>;
}

export function openLedger(runner: Runner, hold: Hold, { state, facts }: StoredRun): Ledger {
  const { store, bus, signal } = runner;
  const { runId } = hold;
  let count = facts;
  const entries: Entry[] = [];
  const news: News[] = [];
  let leasedUntil = new Date(0);

  async function write(tx: Tx, isRetry: boolean, last?: (tx: Tx) => Promise<void>): Promise<void> {
    const [first] = entries;
    // Check the lease before reading the journal: after a takeover, another replica's records have the same numbers.
    if (!last) leasedUntil = await holdLeases(tx, hold.holder);
    // An earlier commit may have succeeded even though its response was lost.
    if (isRetry && first && (await tx.db.$count(journal, and(eq(journal.runId, runId), eq(journal.step, first.step)))))
      return;
    await last?.(tx);
    if (first) await append(tx, hold, entries);
    await publish(tx, runId, news);
    // Write the checkpoint before the commit, so that it exists when clients learn that the run has stopped.
    if (last) saveCheckpoint(runner, state);
  }

  const ledger: Ledger = {
    state,
    note(fact, data) {
      apply(state, fact);
      entries.push(entryOf(state, count++, fact));
      news.push(...newsOf(state, fact, data));
    },
    tell: (one) => void news.push(one),
    async commit(last) {
      if (entries.length + news.length === 0) return;
      // Retry through an outage of Postgres. If an outcome is lost, a person has to find out what happened.
      for (let isRetry = false; ; isRetry = true) {
        try {
          await store.transaction((tx) => write(tx, isRetry, last));
          break;
        } catch (error) {
          if (!(error instanceof Outage)) throw error;
          await sleep(POLL_MS, undefined, { signal });
        }
      }
      news.length = 0;
      bus.announce(runProgressed, [{ runId }]);
      if (entries.splice(0).length > 0 && !last) saveCheckpoint(runner, state);
    },
    async intend(fact) {
      ledger.note(fact);
      await ledger.commit();
      while (runner.clock() >= leasedUntil) leasedUntil = await store.transaction((tx) => holdLeases(tx, hold.holder));
    },
  };
  return ledger;
}
