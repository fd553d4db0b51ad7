// Runs a plan: applies each action as it was approved, then verifies them together.

import { resolveTeamPolicy } from '@dod/config';
import type { Plan } from '@dod/procedures';
import { errorMessage, errorText, joinSentences, Outage, text } from '@dod/runtime';
import { type Approval, findIncident } from '@dod/store';
import { StaleWriteError } from '../engine/action-step.ts';
import { LeaseLostError } from '../engine/leases.ts';
import { RunAbortedError } from '../engine/run-aborted.ts';
import type { EngineContext, RunResult, RunStrategy } from '../engine/types.ts';
import { applyPlanSteps } from './apply.ts';
import { finishPlanRun } from './finish.ts';
import { readPlanProgress } from './journal.ts';
import type { PlanRun } from './plan-run.ts';
import { verifyPlan } from './verify.ts';

const GIVEN_UP = text('The run was given up.', '已放弃本次执行。');
const UNANSWERED_WRITE = text(
  'A write got no answer: check whether it took effect.',
  '有一次写入没有响应，请核实它是否生效。',
);

/** A transient error is retried until the run's time limit has passed. */
async function giveUpIfOverdue(
  { store, config, clock }: EngineContext,
  run: PlanRun,
  transientError: Error,
): Promise<RunResult | undefined> {
  const incident = await store.query((db) => findIncident(db, run.plan.incidentId));
  const limit = resolveTeamPolicy(config, incident?.team ?? null).timeouts.sop_execution;
  if (clock().getTime() - run.startedAt.getTime() < limit) return undefined;
  const doubt = (await store.query((db) => readPlanProgress(db, run))).some(({ unresolved }) => unresolved);
  const reason = joinSentences(GIVEN_UP, errorText(transientError), doubt && UNANSWERED_WRITE);
  return { status: 'failed', reason, withholdsUndo: doubt };
}

/** Turns an error into the run's result, or returns undefined when the run should be tried again. */
export async function errorToRunResult(
  engine: EngineContext,
  run: PlanRun,
  error: unknown,
): Promise<RunResult | undefined> {
  if (engine.signal.aborted || error instanceof LeaseLostError) throw error;
  if (error instanceof RunAbortedError) return error.ending;
  const reason = engine.redact(errorMessage(error));
  const about = { incident: run.plan.incidentId, plan: run.plan.id, reason };
  if (error instanceof Outage || error instanceof StaleWriteError) {
    engine.log.warn(about, 'the run met a setback');
    return giveUpIfOverdue(engine, run, error);
  }
  engine.log.error(about, 'the run met an unexpected error');
  const failure = text(`The executor failed: ${reason}. Check the target.`, `执行器出错：${reason}。请检查目标。`);
  return { status: 'failed', reason: failure, withholdsUndo: true };
}

export function createPlanStrategy(engine: EngineContext, plan: Plan, approval: Approval): RunStrategy {
  const steps = plan.actions.map((action) => engine.createStep(plan.cluster, action, approval.createdAt));
  return {
    approval,
    targets: steps.map(({ target }) => target),
    async attempt(lease) {
      const run = { ...lease, plan, approval, steps };
      const result = await applyPlanSteps(engine, run)
        .then(() => verifyPlan(engine, run))
        .catch((error: unknown) => errorToRunResult(engine, run, error));
      if (result) await finishPlanRun(engine, run, result);
      return result !== undefined;
    },
  };
}
