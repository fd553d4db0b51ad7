// Runs a plan: applies each action as it was approved, then verifies them together.

import { policyOf } from '@dod/config';
import type { Plan } from '@dod/procedures';
import { joinSentences, messageOf, Outage, text } from '@dod/runtime';
import { type Approval, findIncident } from '@dod/store';
import { LeaseLost } from '../engine/leases.ts';
import type { Course, Ending, Engine } from '../engine/run.ts';
import { Stale } from '../engine/step.ts';
import { errorText } from '../messages.ts';
import { applySteps } from './apply.ts';
import { type Claim, Halt } from './claim.ts';
import { finish } from './finish.ts';
import { readProgress } from './journal.ts';
import { verify } from './verify.ts';

const GIVEN_UP = text('The run was given up.', '已放弃本次执行。');
const UNANSWERED_WRITE = text(
  'A write got no answer: check whether it took effect.',
  '有一次写入没有响应，请核实它是否生效。',
);

/** A transient error is retried until the run's time limit has passed. */
async function giveUp({ store, config, clock }: Engine, claim: Claim, setback: Error): Promise<Ending | undefined> {
  const incident = await store.query((db) => findIncident(db, claim.plan.incidentId));
  const limit = policyOf(config, incident?.team ?? null).timeouts.sop_execution;
  if (clock().getTime() - claim.startedAt.getTime() < limit) return undefined;
  const doubt = (await store.query((db) => readProgress(db, claim))).some(({ doubtful }) => doubtful);
  const reason = joinSentences(GIVEN_UP, errorText(setback), doubt && UNANSWERED_WRITE);
  return { status: 'failed', reason, withholdsUndo: doubt };
}

/** Turns an error into the run's result, or returns undefined when the run should be tried again. */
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
  const failure = text(`The executor failed: ${reason}. Check the target.`, `执行器出错：${reason}。请检查目标。`);
  return { status: 'failed', reason: failure, withholdsUndo: true };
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
