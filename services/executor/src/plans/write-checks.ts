// The checks before each write. One that fails throws `RunAborted`.

import { type Config, resolveTeamPolicy } from '@dod/config';
import { hashPlan } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import {
  applyIncidentSignals,
  approvalPredatesRestore,
  type Db,
  findLatestDecision,
  type Incident,
  lockIncident,
  readSetting,
  type Tx,
} from '@dod/store';
import { isInShadowMode } from '@dod/teams';
import { RunAbortedError } from '../engine/run-aborted.ts';
import { autonomyPausedByMessage, SHADOW_MODE_MESSAGE } from '../messages.ts';
import type { PlanRun } from './plan-run.ts';

export async function isIncidentInShadowMode(db: Db, config: Config, { id, team }: Incident): Promise<boolean> {
  const decision = await findLatestDecision(db, id);
  return isInShadowMode(config, decision ? decision.team : team, team);
}

export function assertPlanApproved({ plan, approval }: PlanRun): void {
  if (hashPlan(plan) !== approval.planHash)
    throw new RunAbortedError(
      'lapsed',
      text('The plan is not the one that was approved.', '此方案不是被批准的那一个。'),
    );
}

/** Tells the incident that a write begins, unless its state, its team's policy or the pause switch now forbids it. */
export async function authorizeWrite(tx: Tx, { plan, approval }: PlanRun): Promise<void> {
  const incident = await lockIncident(tx, plan.incidentId);
  await applyIncidentSignals(tx, incident, { type: 'write_started', planId: plan.id }).catch((error: unknown) => {
    throw error instanceof Refusal ? new RunAbortedError('cancelled', error.text) : error;
  });

  if (await isIncidentInShadowMode(tx.db, tx.config, incident))
    throw new RunAbortedError('lapsed', SHADOW_MODE_MESSAGE);
  // After an outage of everything, we may get here before the incident's own deadline has fired.
  if (
    tx.now.getTime() - approval.createdAt.getTime() >
    resolveTeamPolicy(tx.config, incident.team).timeouts.sop_execution
  ) {
    throw new RunAbortedError('lapsed', text('The approval is too old to act on.', '批准时间过久，不再执行。'));
  }
  if (await approvalPredatesRestore(tx.db, approval.createdAt.getTime())) {
    throw new RunAbortedError(
      'lapsed',
      text('The database was restored from a backup after the approval.', '批准之后，数据库从备份恢复过。'),
    );
  }
  const pause = approval.unattended ? await readSetting(tx.db, 'pause') : undefined;
  if (pause?.paused) throw new RunAbortedError('lapsed', autonomyPausedByMessage(pause.by));
}
