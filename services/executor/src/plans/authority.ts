// What must hold for a write. What does not hold throws a `Halt`.
import { isDeepStrictEqual } from 'node:util';
import { type Config, policyOf } from '@dod/config';
import { allows } from '@dod/lifecycle';
import { describeTarget, planHash } from '@dod/procedures';
import { messageOf, Refusal } from '@dod/runtime';
import {
  changeIncident,
  type Db,
  type Incident,
  latestDecision,
  lockIncident,
  predatesRestore,
  readSetting,
  type Tx,
} from '@dod/store';
import { isShadowed } from '@dod/teams';
import type { Hold } from '../engine/run.ts';
import type { Prepared, Step } from '../engine/step.ts';
import { type Claim, Halt } from './claim.ts';

/** Whether the incident still wants to hear how this run ends. It does after a time-out, and not once it is resolved. */
export function awaitsRun(incident: Incident, { runId }: Hold): boolean {
  return incident.planId === runId && allows(incident.state, 'verified');
}

export async function isInShadow(db: Db, config: Config, { id, team }: Incident): Promise<boolean> {
  const decision = await latestDecision(db, id);
  return isShadowed(config, decision ? decision.team : team, team);
}

export function checkPlan({ plan, approval }: Claim): void {
  if (planHash(plan) !== approval.planHash) throw new Halt('lapsed', 'The plan is not the one that was approved.');
}

export function checkTarget({ approval, steps }: Claim, step: Step, { uid, priors }: Prepared): void {
  const approved = approval.targets[steps.indexOf(step)];
  const target = describeTarget(step.action.target);
  if (approved?.uid !== uid) throw new Halt('lapsed', `${target} was deleted and created again after the approval.`);
  if (!isDeepStrictEqual(approved.priors, priors)) {
    throw new Halt('lapsed', `Someone else changed ${target} after the plan was made.`);
  }
}

/** Tells the incident that a write begins, unless it, its team or the pause switch forbids that by now. */
export async function beginWrite(tx: Tx, { plan, approval }: Claim): Promise<void> {
  const incident = await lockIncident(tx, plan.incidentId);
  await changeIncident(tx, incident, { type: 'write_started', planId: plan.id }).catch((error: unknown) => {
    throw error instanceof Refusal ? new Halt('cancelled', messageOf(error)) : error;
  });

  if (await isInShadow(tx.db, tx.config, incident)) throw new Halt('lapsed', 'Autonomy is shadow, so nothing runs.');
  // After an outage of everything, we may get here before the incident's own deadline has fired.
  if (tx.now.getTime() - approval.createdAt.getTime() > policyOf(tx.config, incident.team).timeouts.sop_execution) {
    throw new Halt('lapsed', 'The approval is too old to act on.');
  }
  if (await predatesRestore(tx.db, approval.createdAt.getTime())) {
    throw new Halt('lapsed', 'The database was restored from a backup after the approval.');
  }
  const pause = approval.unattended ? await readSetting(tx.db, 'pause') : undefined;
  if (pause?.paused) throw new Halt('lapsed', `${pause.by} paused unattended changes.`);
}
