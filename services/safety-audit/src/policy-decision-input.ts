import type { DecisionInput } from '@dod/policy';
import { describeProcedureCall, describeTarget, listRestartedWorkloads, type Plan } from '@dod/procedures';
import { DAY_MS, HOUR_MS, type Text, text } from '@dod/runtime';
import { alerts, approvals, findLatestDiagnosis, type Incident, readSetting, type Tx } from '@dod/store';
import { and, gt, sql } from 'drizzle-orm';
import { readFixHistory, readPolicyAdjustments } from './fix-history.ts';

/** Rules and the impact factor look at this many of an incident's alerts. */
const ALERTS_READ = 500;

function targetName(cluster: string, target: Parameters<typeof describeTarget>[0]): string {
  return cluster ? `${describeTarget(target)} in ${cluster}` : describeTarget(target);
}

/** Names the target of each step, and then what they restart. The budget of unattended changes is counted by these names. */
export function listChangeBudgetTargets(
  cluster: string,
  { actions, procedure, previews }: Pick<Plan, 'actions' | 'procedure' | 'previews'>,
): string[] {
  return [
    ...actions.map(({ target }) => targetName(cluster, target)),
    ...(procedure ? [describeProcedureCall(procedure)] : []),
    ...listRestartedWorkloads(previews).map((target) => targetName(cluster, target)),
  ];
}

async function spentBudget({ db, now }: Tx, targets: string[]): Promise<DecisionInput['spent']> {
  const today = await db
    .select()
    .from(approvals)
    .where(and(approvals.unattended.getSQL(), gt(approvals.createdAt, new Date(now.getTime() - DAY_MS))));
  return {
    onTargetToday: today.filter((approval) => approval.targets.some(({ target }) => targets.includes(target))).length,
    lastHour: today.filter(({ createdAt }) => now.getTime() - createdAt.getTime() < HOUR_MS).length,
  };
}

async function listUnattendedBlockers({ db }: Tx, incident: Incident): Promise<Text[]> {
  const pause = await readSetting(db, 'pause');
  return [
    pause?.paused === true && text(`${pause.by} paused unattended changes.`, `${pause.by} 暂停了自动变更。`),
    incident.ackedBy !== null && text(`${incident.ackedBy} owns the incident.`, `${incident.ackedBy} 已认领此事件。`),
    incident.assignee !== null &&
      text(`The incident is assigned to ${incident.assignee}.`, `此事件已指派给 ${incident.assignee}。`),
    incident.snoozedUntil !== null && text('The incident is snoozed.', '此事件的呼叫已推迟。'),
    incident.silencedUntil !== null && text('Its alerts are silenced.', '其告警已静默。'),
    (incident.quietSince !== null || incident.requestedBy !== null) &&
      text('None of its alerts is firing.', '其告警均未在触发。'),
  ].filter((hold) => hold !== false);
}

/** Up to `most` alerts of each incident, the firing ones first. */
export async function readIncidentAlerts(
  { db }: Tx,
  ids: string[],
  most = ALERTS_READ,
): Promise<DecisionInput['alerts'][]> {
  const { rows } = await db.execute<{ alerts: DecisionInput['alerts'] | null }>(sql`
    select (select json_agg(chosen) from (
      select name, labels, status <> 'firing' or silenced_by is not null as "isInactive"
      from ${alerts} where incident_id = wanted.id order by status <> 'firing' limit ${most}) chosen) as alerts
    from unnest(${sql.param(ids)}::text[]) with ordinality wanted(id, place) order by place`);
  return rows.map((row) => row.alerts ?? []);
}

/** The decision input of an incident with no finding and no plan. */
export function buildBaseDecisionInput(
  { now }: Tx,
  incident: Incident,
  itsAlerts: DecisionInput['alerts'],
): DecisionInput {
  const { cluster, namespace, team, severity } = incident;
  const nothing = { fixes: { verified: 0, failed: 0 }, holds: [], spent: { onTargetToday: 0, lastHour: 0 } };
  return { now, cluster, namespace, routedTeam: team, severity, alerts: itsAlerts, ...nothing };
}

/** Gathers what the policy needs to know about an incident and its plan. */
export async function readDecisionInput(
  tx: Tx,
  incident: Incident,
  plan: DecisionInput['plan'],
): Promise<DecisionInput> {
  const { id, cluster, fault } = incident;
  const [itsAlerts = []] = await readIncidentAlerts(tx, [id]);
  const targets = plan && 'actions' in plan ? listChangeBudgetTargets(cluster, plan) : undefined;
  return {
    ...buildBaseDecisionInput(tx, incident, itsAlerts),
    plan,
    ...((fault !== null || incident.byModel) && { finding: (await findLatestDiagnosis(tx.db, id))?.findings[0] }),
    ...((fault !== null || targets) && (await readFixHistory(tx, incident, plan && 'kind' in plan ? plan : undefined))),
    ...(targets && (await readPolicyAdjustments(tx))),
    ...(targets && { holds: await listUnattendedBlockers(tx, incident), spent: await spentBudget(tx, targets) }),
  };
}
