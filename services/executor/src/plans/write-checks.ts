// The checks before each write. One that fails throws `RunAborted`.

import { isDeepStrictEqual } from 'node:util';
import { type Config, resolveTeamPolicy } from '@dod/config';
import { isTransitionAllowed } from '@dod/lifecycle';
import { describeTarget, hashPlan } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import {
  changeIncident,
  type Db,
  findLatestDecision,
  type Incident,
  lockIncident,
  predatesRestore,
  readSetting,
  type Tx,
} from '@dod/store';
import { isInShadowMode } from '@dod/teams';
import type { ActionStep, PreparedWrite } from '../engine/step.ts';
import type { RunLease } from '../engine/types.ts';
import { pausedByMessage, SHADOW_MODE_MESSAGE } from '../messages.ts';
import { type PlanRun, RunAborted } from './plan-run.ts';

/** Whether the incident still waits for this run's result. It does after a time-out, but not once it is resolved. */
export function isIncidentWaitingForRun(incident: Incident, { runId }: RunLease): boolean {
  return incident.planId === runId && isTransitionAllowed(incident.state, 'verified');
}

export async function isIncidentInShadowMode(db: Db, config: Config, { id, team }: Incident): Promise<boolean> {
  const decision = await findLatestDecision(db, id);
  return isInShadowMode(config, decision ? decision.team : team, team);
}

export function assertPlanApproved({ plan, approval }: PlanRun): void {
  if (hashPlan(plan) !== approval.planHash)
    throw new RunAborted('lapsed', text('The plan is not the one that was approved.', '此方案不是被批准的那一个。'));
}

export function assertTargetUnchanged(
  { approval, steps }: PlanRun,
  step: ActionStep,
  { uid, priors }: PreparedWrite,
): void {
  const approved = approval.targets[steps.indexOf(step)];
  const target = describeTarget(step.action.target);
  if (approved?.uid !== uid)
    throw new RunAborted(
      'lapsed',
      text(`${target} was deleted and created again after the approval.`, `${target} 在批准之后被删除并重建。`),
    );
  if (!isDeepStrictEqual(approved.priors, priors)) {
    throw new RunAborted(
      'lapsed',
      text(`Someone else changed ${target} after the plan was made.`, `方案生成后，${target} 已被他人修改。`),
    );
  }
}

/** Tells the incident that a write begins, unless its state, its team's policy or the pause switch now forbids it. */
export async function authorizeWrite(tx: Tx, { plan, approval }: PlanRun): Promise<void> {
  const incident = await lockIncident(tx, plan.incidentId);
  await changeIncident(tx, incident, { type: 'write_started', planId: plan.id }).catch((error: unknown) => {
    throw error instanceof Refusal ? new RunAborted('cancelled', error.text) : error;
  });

  if (await isIncidentInShadowMode(tx.db, tx.config, incident)) throw new RunAborted('lapsed', SHADOW_MODE_MESSAGE);
  // After an outage of everything, we may get here before the incident's own deadline has fired.
  if (
    tx.now.getTime() - approval.createdAt.getTime() >
    resolveTeamPolicy(tx.config, incident.team).timeouts.sop_execution
  ) {
    throw new RunAborted('lapsed', text('The approval is too old to act on.', '批准时间过久，不再执行。'));
  }
  if (await predatesRestore(tx.db, approval.createdAt.getTime())) {
    throw new RunAborted(
      'lapsed',
      text('The database was restored from a backup after the approval.', '批准之后，数据库从备份恢复过。'),
    );
  }
  const pause = approval.unattended ? await readSetting(tx.db, 'pause') : undefined;
  if (pause?.paused) throw new RunAborted('lapsed', pausedByMessage(pause.by));
}
