// Runs a procedure: does what packages/procedures says comes next, until the run ends or has to wait for a person.

import {
  apply,
  type Fact,
  fill,
  isSafePoint,
  next,
  pickRollbackOptions,
  type RunState,
  variablesOf,
} from '@dod/procedures';
import { Outage } from '@dod/runtime';
import { confirmations, type Db, procedureRuns, readProcedureRun, runs, type StoredRun, type Tx } from '@dod/store';
import { and, eq, isNull } from 'drizzle-orm';
import { endRun } from '../engine/end.ts';
import { freeTargets, holdLeases, LeaseLost } from '../engine/leases.ts';
import type { Course, Hold } from '../engine/run.ts';
import { errorText } from '../messages.ts';
import { act } from './act.ts';
import { isVerified, tellIncident } from './incident.ts';
import { clusterTargetsOf } from './kubernetes.ts';
import { openLedger } from './ledger.ts';
import type { Runner } from './runner.ts';
import { cancelledBy, whyNotReady, whyStop } from './stops.ts';
import { openWalk, type Rest, type Walk } from './walk.ts';

/** The answer that safety-audit stored for the open confirmation. It is the only source of an `answered` record. */
async function answerTo(db: Db, { binding, asked, ended, answers }: RunState): Promise<Fact | undefined> {
  if (!asked && !ended) return undefined;
  const ofTurn = and(eq(confirmations.runId, binding.runId), eq(confirmations.turn, answers + 1));
  const [row] = await db.select().from(confirmations).where(ofTurn);
  if (!row) return undefined;
  const { choice, by, at } = row;
  const opens = choice !== 'cancel' && (asked?.question.kind ?? 'parameters').endsWith('parameters');
  return { phase: 'answered', choice, by, at: at.getTime(), ...pickRollbackOptions(row), opens };
}

/** Runs steps until the run ends or has to wait for a person. */
async function advance(walk: Walk): Promise<Rest> {
  const { ledger, runner } = walk;
  let isReady = false;
  for (let wasChecked = false; ; ) {
    const move = next(ledger.state);
    const stop = !wasChecked && isSafePoint(ledger.state, move) ? await whyStop(walk, move) : undefined;
    // Do not stop between the start of a host and its first step.
    wasChecked = move.phase === 'began';
    if (stop) return stop;
    if (move.phase === 'asked' || move.phase === 'ended') return move;
    if (move.phase !== 'act') {
      ledger.note(move);
      continue;
    }
    if (!isReady || runner.signal.aborted) await ledger.commit();
    runner.signal.throwIfAborted();
    const rest = (isReady ? undefined : await whyNotReady(walk)) ?? (await act(walk, move));
    if (rest) return rest;
    isReady = true;
  }
}

async function letGo(tx: Tx, hold: Hold, state: RunState, rest: Rest): Promise<void> {
  if (rest.phase === 'ended') {
    await endRun(tx, hold, isVerified(hold, state, rest) ? 'verified' : rest.status, rest.reason);
    if (rest.status === 'succeeded')
      await tx.db.update(procedureRuns).set({ sealedSecrets: null }).where(eq(procedureRuns.runId, hold.runId));
    return;
  }
  // A run that was cancelled just now stays `running`, so the engine claims it again and ends it.
  const waiting = { status: 'waiting', question: rest.question } as const;
  await tx.db
    .update(runs)
    .set(waiting)
    .where(and(eq(runs.id, hold.runId), isNull(runs.cancelledBy)));
  await holdLeases(tx, hold.holder);
  await freeTargets(tx, hold.holder);
}

async function attempt(runner: Runner, hold: Hold, stored: StoredRun): Promise<boolean> {
  const ledger = openLedger(runner, hold, stored);
  const answer = await runner.store.query((db) => answerTo(db, ledger.state));
  if (answer) ledger.note(answer);
  const walk = openWalk(runner, hold, ledger, stored.sealedSecrets);
  const rest = await advance(walk)
    .finally(() => walk.backends.close())
    .catch((error: unknown): Rest | undefined => {
      if (runner.signal.aborted || error instanceof LeaseLost) throw error;
      const reason = runner.redact(errorText(error)[ledger.state.binding.language]);
      runner.log.warn({ run: hold.runId, reason }, 'the run met a setback');
      return error instanceof Outage ? undefined : { phase: 'ended', status: 'failed', reason };
    });
  if (!rest) {
    await ledger.commit();
    return false;
  }
  ledger.note(rest);
  await ledger.commit(async (tx) => {
    await letGo(tx, hold, ledger.state, rest);
    await tellIncident(tx, hold, ledger.state, rest);
  });
  if (rest.phase === 'ended')
    runner.log.info({ run: hold.runId, status: rest.status, reason: rest.reason }, 'the run ended');
  return true;
}

export function leasesOf(runner: Runner, state: RunState): string[] {
  const lock = `${state.binding.skill.name}:${fill(state.flow.lock, variablesOf(state))}`;
  return [lock.toLowerCase(), ...clusterTargetsOf(runner, state)];
}

/** A run that is about to stop, or uses the `fake` strategy, does not wait for another run's leases. */
async function targetsOf(runner: Runner, state: RunState): Promise<string[]> {
  const { runId } = state.binding;
  const answer = await runner.store.query((db) => answerTo(db, state));
  if (answer) apply(state, answer);
  const move = next(state);
  const isCancelled = isSafePoint(state, move) && (await cancelledBy(runner, runId)) !== null;
  if (isCancelled || move.phase === 'ended' || move.phase === 'asked' || state.strategy === 'fake') return [runId];
  return leasesOf(runner, state);
}

export async function procedureCourse(runner: Runner, runId: string): Promise<Course | undefined> {
  const read = (): Promise<StoredRun | undefined> => runner.store.query((db) => readProcedureRun(db, runId));
  const seen = await read();
  if (!seen) return undefined;
  return {
    targets: await targetsOf(runner, seen.state),
    // Another replica may have gone further before the claim, so the journal is read again.
    attempt: async (hold) => attempt(runner, hold, (await read()) as StoredRun),
  };
}
