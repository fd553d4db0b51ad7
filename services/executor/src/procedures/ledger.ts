// A procedure's state together with its journal. A fact counts at once, and is committed before anything else happens.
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
  /** Stores what was noted, under the lease. `last` lets the run go, and checks the lease itself. */
  commit(last?: (tx: Tx) => Promise<void>): Promise<void>;
  /** Commits, and returns only while the lease holds, so that a copy which wakes from a freeze does not act. */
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
    // Before the journal is looked at: once the run is taken over, another copy's facts have the same numbers.
    if (!last) leasedUntil = await holdLeases(tx, hold.holder);
    // A commit may go through though its answer is lost.
    if (isRetry && first && (await tx.db.$count(journal, and(eq(journal.runId, runId), eq(journal.step, first.step)))))
      return;
    await last?.(tx);
    if (first) await append(tx, hold, entries);
    await publish(tx, runId, news);
    // Whoever hears that the run has stopped finds its checkpoint in place.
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
      // An outcome is worth waiting for Postgres: without it, a person has to find out what happened.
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
