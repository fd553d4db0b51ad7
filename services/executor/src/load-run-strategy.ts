import { type Plan, replayJournal } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import { type Approval, approvals, findPlan } from '@dod/store';
import { eq } from 'drizzle-orm';
import type { RunStrategy } from './engine/types.ts';
import { finishPlanRun } from './plans/finish.ts';
import { createPlanStrategy, errorToRunResult } from './plans/plan-run-strategy.ts';
import type { ProcedureEngineContext } from './procedures/context.ts';
import { listLeaseTargets, loadProcedureStrategy } from './procedures/procedure-run-strategy.ts';
import { bindSop, startApprovedSop } from './procedures/sop-as-plan.ts';

/** Starts an approved SOP. From then on it is an ordinary procedure run. */
async function createSopStrategy(
  context: ProcedureEngineContext,
  plan: Plan,
  approval: Approval,
  use: NonNullable<Plan['procedure']>,
): Promise<RunStrategy> {
  const targets = await bindSop(context, plan.cluster, use)
    .then(({ binding }) => listLeaseTargets(context, replayJournal({ ...binding, runId: plan.id }, [])))
    .catch((error: unknown) => {
      // The plan is going to lapse, so it needs no lease on a target.
      if (error instanceof Refusal) return [plan.id];
      throw error;
    });
  const strategy: RunStrategy = {
    approval,
    targets,
    async attempt(lease) {
      const begun = await loadProcedureStrategy(context, plan.id);
      if (begun) return begun.attempt(lease);
      const claim = { ...lease, plan, approval, steps: [] };
      try {
        await startApprovedSop(context, lease, plan, approval, use);
      } catch (error) {
        const ending = await errorToRunResult(context, claim, error);
        if (ending) await finishPlanRun(context, claim, ending);
        return ending !== undefined;
      }
      return strategy.attempt(lease);
    },
  };
  return strategy;
}

/** Loads a pending run, and chooses how to execute it. */
export async function loadRunStrategy(
  context: ProcedureEngineContext,
  runId: string,
): Promise<RunStrategy | undefined> {
  const { store } = context;
  const [approval] = await store.query((db) => db.select().from(approvals).where(eq(approvals.planId, runId)));
  const begun = await loadProcedureStrategy(context, runId);
  if (begun || !approval) return begun && { ...begun, approval };
  const plan = await store.query((db) => findPlan(db, runId));
  return (
    plan &&
    (plan.procedure
      ? createSopStrategy(context, plan, approval, plan.procedure)
      : createPlanStrategy(context, plan, approval))
  );
}
