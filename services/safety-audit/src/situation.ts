import type { Situation } from '@dod/policy';
import { describeTarget } from '@dod/procedures';
import { DAY, HOUR } from '@dod/runtime';
import { alerts, approvals, type Incident, latestDiagnosis, plans, readSetting, runs, type Tx } from '@dod/store';
import { and, eq, gt, ne } from 'drizzle-orm';

/** Rules and the impact factor look at this many of an incident's alerts, the firing ones first. */
const ALERTS_READ = 500;
const HISTORY = 90 * DAY;

export function targetName(cluster: string, target: Parameters<typeof describeTarget>[0]): string {
  return cluster ? `${describeTarget(target)} in ${cluster}` : describeTarget(target);
}

async function earlierFixes({ db, now }: Tx, fault: string | null): Promise<Situation['fixes']> {
  const recent = gt(plans.createdAt, new Date(now.getTime() - HISTORY));
  const ended = fault
    ? await db
        .select({ status: runs.status })
        .from(plans)
        .innerJoin(runs, eq(runs.planId, plans.id))
        .where(and(eq(plans.fault, fault), ne(plans.kind, 'undo'), recent))
    : [];
  const count = (wanted: string): number => ended.filter(({ status }) => status === wanted).length;
  return { verified: count('verified'), failed: count('failed') };
}

async function spentBudget({ db, now }: Tx, targets: string[]): Promise<Situation['spent']> {
  const today = await db
    .select()
    .from(approvals)
    .where(and(approvals.unattended.getSQL(), gt(approvals.createdAt, new Date(now.getTime() - DAY))));
  return {
    onTargetToday: today.filter((approval) => approval.targets.some(({ target }) => targets.includes(target))).length,
    lastHour: today.filter(({ createdAt }) => now.getTime() - createdAt.getTime() < HOUR).length,
  };
}

async function holdsOn({ db }: Tx, incident: Incident): Promise<string[]> {
  const pause = await readSetting(db, 'pause');
  return [
    pause?.paused === true && `${pause.by} paused unattended changes.`,
    incident.ackedBy !== null && `${incident.ackedBy} owns the incident.`,
    incident.assignee !== null && `The incident is assigned to ${incident.assignee}.`,
    incident.snoozedUntil !== null && 'The incident is snoozed.',
    incident.silencedUntil !== null && 'Its alerts are silenced.',
    incident.quietSince !== null && 'None of its alerts is firing.',
  ].filter((hold) => hold !== false);
}

/** Gathers what the policy needs to know about an incident and its plan. */
export async function situationOf(tx: Tx, incident: Incident, plan: Situation['plan']): Promise<Situation> {
  const { id, cluster, namespace, team, severity, fault } = incident;
  const actions = plan && 'actions' in plan ? plan.actions : undefined;
  const targets = actions?.map(({ target }) => targetName(cluster, target));
  return {
    now: tx.now,
    cluster,
    namespace,
    routedTeam: team,
    severity,
    plan,
    alerts: await tx.db
      .select({ name: alerts.name, labels: alerts.labels })
      .from(alerts)
      .where(eq(alerts.incidentId, id))
      .orderBy(ne(alerts.status, 'firing'))
      .limit(ALERTS_READ),
    finding: fault === null ? undefined : (await latestDiagnosis(tx.db, id))?.findings[0],
    fixes: await earlierFixes(tx, fault),
    holds: targets ? await holdsOn(tx, incident) : [],
    spent: targets ? await spentBudget(tx, targets) : { onTargetToday: 0, lastHour: 0 },
  };
}
