import { formatAction } from '@dod/procedures';
import { joinSentences, text } from '@dod/runtime';
import type { Engine } from '../engine/run.ts';
import type { Prepared, Step } from '../engine/step.ts';
import { checkPlan, checkTarget } from './authority.ts';
import { type Claim, Halt, lapseIfRefused } from './claim.ts';
import { type Details, readProgress } from './journal.ts';
import { journalledWrite, recordOutcome } from './write.ts';

async function prepareAsApproved(claim: Claim, step: Step): Promise<Prepared> {
  const prepared = await step.prepare().catch(lapseIfRefused);
  checkTarget(claim, step, prepared);
  return prepared;
}

async function applyStep(engine: Engine, claim: Claim, step: Step): Promise<void> {
  await journalledWrite(engine, claim, { step }, await prepareAsApproved(claim, step));
}

/** Finishes a step whose write got no response, because the replica died or the cluster did not answer. */
async function recoverStep(engine: Engine, claim: Claim, step: Step, intent: Details): Promise<void> {
  const found = await step.settle(intent.note);
  if (found === 'applied') return recordOutcome(engine, claim, { step }, 'applied', intent);
  if (found === 'untouched') return applyStep(engine, claim, step);

  const action = formatAction(step.action);
  const doubt = text(
    `"${action.en}" was interrupted, and the target has changed since. Check whether it took effect.`,
    `“${action['zh-CN']}”被中断，此后目标已有变化。请核实它是否生效。`,
  );
  if (!step.idempotent) throw new Halt('failed', doubt, true);
  await applyStep(engine, claim, step).catch((error: unknown) => {
    throw error instanceof Halt ? new Halt('failed', joinSentences(doubt, error.ending.reason), true) : error;
  });
}

/** Applies, in order, each step that the journal does not show as applied. */
export async function applySteps(engine: Engine, claim: Claim): Promise<void> {
  checkPlan(claim);
  const progress = await engine.store.query((db) => readProgress(db, claim));
  // If any target has changed since the approval, no step of the plan runs.
  if (progress.every(({ applied, doubtful }) => !applied && !doubtful)) {
    for (const step of claim.steps.slice(1)) await prepareAsApproved(claim, step);
  }
  for (const { step, applied, doubtful } of progress) {
    if (doubtful) await recoverStep(engine, claim, step, doubtful);
    else if (!applied) await applyStep(engine, claim, step);
  }
}
