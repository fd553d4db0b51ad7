// Runs a procedure: does what packages/procedures says comes next, until the run ends or has to wait for a person.

import {
  applyJournalRecord,
  decideNextStep,
  fillTemplate,
  getRunVariables,
  isSafeStoppingPoint,
  type JournalRecord,
  pickRollbackOptions,
  type RunState,
} from '@dod/procedures';
import { errorText, Outage } from '@dod/runtime';
import {
  confirmations,
  type Db,
  procedureRuns,
  readProcedureRun,
  runs,
  type StoredProcedureRun,
  type Tx,
} from '@dod/store';
import { and, eq, isNull } from 'drizzle-orm';
import { endRun } from '../engine/end-run.ts';
import { LeaseLostError, lockAndRenewLeases, releaseLeases } from '../engine/leases.ts';
import type { RunLease, RunStrategy } from '../engine/types.ts';
import {
  type ActiveProcedureRun,
  createActiveProcedureRun,
  findWhoCancelled,
  type RunStopRecord,
} from './active-run.ts';
import type { ProcedureEngineContext } from './context.ts';
import { type RunStopWithVerification, reportRunToIncident, verifyProcedureFix } from './incident-fix.ts';
import { openRunJournal } from './journal.ts';
import { listKubernetesTargets } from './kubernetes-step.ts';
import { runProcedureStep } from './run-step.ts';
import { findStopReason, runPreflightChecks } from './stop-checks.ts';

/** The answer that safety-audit stored for the open confirmation. It is the only source of an `answered` record. */
async function findAnswer(db: Db, { binding, asked, ended, answers }: RunState): Promise<JournalRecord | undefined> {
  if (!asked && !ended) return undefined;
  const ofTurn = and(eq(confirmations.runId, binding.runId), eq(confirmations.turn, answers + 1));
  const [row] = await db.select().from(confirmations).where(ofTurn);
  if (!row) return undefined;
  const { choice, by, at } = row;
  const opens = choice !== 'cancel' && (asked?.question.kind ?? 'parameters').endsWith('parameters');
  return { phase: 'answered', choice, by, at: at.getTime(), ...pickRollbackOptions(row), opens };
}

/** Runs steps until the run ends or has to wait for a person. */
async function runUntilStop(run: ActiveProcedureRun): Promise<RunStopRecord> {
  const { journal, context } = run;
  let isReady = false;
  for (let wasChecked = false; ; ) {
    const next = decideNextStep(journal.state);
    const stop = !wasChecked && isSafeStoppingPoint(journal.state, next) ? await findStopReason(run, next) : undefined;
    // Do not stop between the start of a host and its first step.
    wasChecked = next.phase === 'began';
    if (stop) return stop;
    if (next.phase === 'asked' || next.phase === 'ended') return next;
    if (next.phase !== 'act') {
      journal.record(next);
      continue;
    }
    if (!isReady || context.signal.aborted) await journal.commit();
    context.signal.throwIfAborted();
    const runStop = (isReady ? undefined : await runPreflightChecks(run)) ?? (await runProcedureStep(run, next));
    if (runStop) return runStop;
    isReady = true;
  }
}

async function releaseRun(tx: Tx, lease: RunLease, { runStop, isVerified }: RunStopWithVerification): Promise<void> {
  if (runStop.phase === 'ended') {
    await endRun(tx, lease, isVerified ? 'verified' : runStop.status, runStop.reason);
    if (runStop.status === 'succeeded')
      await tx.db.update(procedureRuns).set({ sealedSecrets: null }).where(eq(procedureRuns.runId, lease.runId));
    return;
  }
  // A run that was cancelled just now stays `running`, so the engine claims it again and ends it.
  const waiting = { status: 'waiting', question: runStop.question } as const;
  await tx.db
    .update(runs)
    .set(waiting)
    .where(and(eq(runs.id, lease.runId), isNull(runs.cancelledBy)));
  await lockAndRenewLeases(tx, lease.holder);
  await releaseLeases(tx, lease.holder);
}

async function attempt(context: ProcedureEngineContext, lease: RunLease, stored: StoredProcedureRun): Promise<boolean> {
  const journal = openRunJournal(context, lease, stored);
  const answer = await context.store.query((db) => findAnswer(db, journal.state));
  if (answer) journal.record(answer);
  const run = createActiveProcedureRun(context, lease, journal, stored.sealedSecrets);
  const runStop = await runUntilStop(run)
    .finally(() => run.backends.close())
    .catch((error: unknown): RunStopRecord | undefined => {
      if (context.signal.aborted || error instanceof LeaseLostError) throw error;
      const reason = context.redact(errorText(error)[journal.state.binding.language]);
      context.log.warn({ run: lease.runId, reason }, 'the run met a setback');
      return error instanceof Outage ? undefined : { phase: 'ended', status: 'failed', reason };
    });
  if (!runStop) {
    await journal.commit();
    return false;
  }
  const ending = await verifyProcedureFix(run, runStop);
  journal.record(ending.runStop);
  await journal.commit(async (tx) => {
    await releaseRun(tx, lease, ending);
    await reportRunToIncident(tx, lease, journal.state, ending);
  });
  if (journal.state.ended) context.log.info({ run: lease.runId, ...journal.state.ended }, 'the run ended');
  return true;
}

export function listLeaseTargets(context: ProcedureEngineContext, state: RunState): string[] {
  const lock = `${state.binding.skill.name}:${fillTemplate(state.flow.lock, getRunVariables(state))}`;
  return [lock.toLowerCase(), ...listKubernetesTargets(context, state)];
}

/** A run that is about to stop, or uses the `fake` strategy, does not wait for another run's leases. */
async function chooseLeaseTargets(context: ProcedureEngineContext, state: RunState): Promise<string[]> {
  const { runId } = state.binding;
  const answer = await context.store.query((db) => findAnswer(db, state));
  if (answer) applyJournalRecord(state, answer);
  const next = decideNextStep(state);
  const isCancelled = isSafeStoppingPoint(state, next) && (await findWhoCancelled(context, runId)) !== null;
  if (isCancelled || next.phase === 'ended' || next.phase === 'asked' || state.strategy === 'fake') return [runId];
  return listLeaseTargets(context, state);
}

export async function loadProcedureStrategy(
  context: ProcedureEngineContext,
  runId: string,
): Promise<RunStrategy | undefined> {
  const read = (): Promise<StoredProcedureRun | undefined> => context.store.query((db) => readProcedureRun(db, runId));
  const seen = await read();
  if (!seen) return undefined;
  return {
    targets: await chooseLeaseTargets(context, seen.state),
    // Another replica may have gone further before the claim, so the journal is read again.
    attempt: async (lease) => attempt(context, lease, (await read()) as StoredProcedureRun),
  };
}
