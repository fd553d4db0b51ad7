import { applyStep, prepareApprovedWrite } from '../engine/journalled-write.ts';
import type { EngineContext } from '../engine/types.ts';
import { createJournalledPlanStep, readPlanProgress } from './journal.ts';
import type { PlanRun } from './plan-run.ts';
import { assertPlanApproved } from './write-checks.ts';

/** Applies, in order, each step that the journal does not show as applied. */
export async function applyPlanSteps(engine: EngineContext, run: PlanRun): Promise<void> {
  assertPlanApproved(run);
  const progress = await engine.store.query((db) => readPlanProgress(db, run));
  // If any target has changed since the approval, no step of the plan runs.
  if (progress.every(({ applied, unresolved }) => !applied && !unresolved)) {
    for (const step of run.steps.slice(1)) await prepareApprovedWrite(createJournalledPlanStep(engine, run, step));
  }
  for (const { step, applied, unresolved } of progress) {
    if (!applied) await applyStep(engine, createJournalledPlanStep(engine, run, step), unresolved);
  }
}
