import { formatAction } from '@dod/procedures';
import { joinSentences, text } from '@dod/runtime';
import type { ActionStep, PreparedWrite } from '../engine/step.ts';
import type { EngineContext } from '../engine/types.ts';
import { readPlanProgress, type WriteDetails } from './journal.ts';
import { lapseIfRefused, type PlanRun, RunAborted } from './plan-run.ts';
import { recordOutcome, writeWithJournal } from './write.ts';
import { assertPlanApproved, assertTargetUnchanged } from './write-checks.ts';

async function prepareAsApproved(run: PlanRun, step: ActionStep): Promise<PreparedWrite> {
  const prepared = await step.prepare().catch(lapseIfRefused);
  assertTargetUnchanged(run, step, prepared);
  return prepared;
}

async function applyStep(engine: EngineContext, run: PlanRun, step: ActionStep): Promise<void> {
  await writeWithJournal(engine, run, { step }, await prepareAsApproved(run, step));
}

/** Finishes a step whose write got no response, because the replica died or the cluster did not answer. */
async function recoverStep(engine: EngineContext, run: PlanRun, step: ActionStep, intent: WriteDetails): Promise<void> {
  const found = await step.findWriteOutcome(intent.note);
  if (found === 'applied') return recordOutcome(engine, run, { step }, 'applied', intent);
  if (found === 'untouched') return applyStep(engine, run, step);

  const action = formatAction(step.action);
  const doubt = text(
    `"${action.en}" was interrupted, and the target has changed since. Check whether it took effect.`,
    `“${action['zh-CN']}”被中断，此后目标已有变化。请核实它是否生效。`,
  );
  if (!step.idempotent) throw new RunAborted('failed', doubt, true);
  await applyStep(engine, run, step).catch((error: unknown) => {
    throw error instanceof RunAborted
      ? new RunAborted('failed', joinSentences(doubt, error.ending.reason), true)
      : error;
  });
}

/** Applies, in order, each step that the journal does not show as applied. */
export async function applyPlanSteps(engine: EngineContext, run: PlanRun): Promise<void> {
  assertPlanApproved(run);
  const progress = await engine.store.query((db) => readPlanProgress(db, run));
  // If any target has changed since the approval, no step of the plan runs.
  if (progress.every(({ applied, unresolved }) => !applied && !unresolved)) {
    for (const step of run.steps.slice(1)) await prepareAsApproved(run, step);
  }
  for (const { step, applied, unresolved } of progress) {
    if (unresolved) await recoverStep(engine, run, step, unresolved);
    else if (!applied) await applyStep(engine, run, step);
  }
}
