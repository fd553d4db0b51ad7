// The course of a plan: apply each action as it was approved, then verify them together.
import { policyOf } from '@dod/config';
import type { Plan } from '@dod/procedures';
import { messageOf, Outage } from '@dod/runtime';
import { type Approval, findIncident } from '@dod/store';
import { LeaseLost } from '../engine/leases.ts';
import type { Course, Ending, Engine } from '../engine/run.ts';
import { Stale } from '../engine/step.ts';
import { applySteps } from './apply.ts';
import { type Claim, Halt } from './claim.ts';
import { finish } from './finish.ts';
import { readProgress } from './journal.ts';
import { verify } from './verify.ts';

/** Setbacks are waited out for as long as a run may take. */
async function giveUp({ store, config, clock }: Engine, claim: Claim, setback: Error): Promise<Ending | undefined> {
  const incident = await store.query((db) => findIncident(db, claim.plan.incidentId));
  const limit = policyOf(config, incident?.team ?? null).timeouts.sop_execution;
  if (clock().getTime() - claim.startedAt.getTime() < limit) return undefined;
  const doubt = (await store.query((db) => readProgress(db, claim))).some(({ doubtful }) => doubtful);
  const advice = doubt ? ' A write got no answer: check whether it took effect.' : '';
  return { status: 'failed', reason: `The run was given up. ${setback.message}${advice}`, withholdsUndo: doubt };
}

/** What an error means for the run. Undefined means that it is worth another attempt. */
export async function endingOf(engine: Engine, claim: Claim, error: unknown): Promise<Ending | undefined> {
  if (engine.signal.aborted || error instanceof LeaseLost) throw error;
  if (error instanceof Halt) return error.ending;
  const reason = engine.redact(messageOf(error));
  const about = { incident: claim.plan.incidentId, plan: claim.plan.id, reason };
  if (error instanceof Outage || error instanceof Stale) {
    engine.log.warn(about, 'the run met a setback');
    return giveUp(engine, claim, error);
  }
  engine.log.error(about, 'the run met an unexpected error');
  return { status: 'failed', reason: `The executor failed: ${reason}. Check the target.`, withholdsUndo: true };
}

export function planCourse(engine: Engine, plan: Plan, approval: Approval): Course {
  const steps = plan.actions.map((action) => engine.stepOf(plan.cluster, action, approval.createdAt));
  return {
    approval,
    targets: steps.map(({ target }) => target),
    async attempt(hold) {
      const claim = { ...hold, plan, approval, steps };
      const ending = await applySteps(engine, claim)
        .then(() => verify(engine, claim))
        .catch((error: unknown) => endingOf(engine, claim, error));
      if (ending) await finish(engine, claim, ending);
      return ending !== undefined;
    },
  };
}
