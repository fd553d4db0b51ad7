// Sorts a batch of changed alerts into incidents. Pure: the correlator reads and writes the rows.

import { type Config, resolveTeamPolicy } from '@dod/config';
import { findForceEscalateRule, riskiestEnvironment } from '@dod/policy';
import { text } from '@dod/runtime';
import type { Incident } from '@dod/store';
import type { AlertRow } from './alert-status.ts';
import { BACKLOG } from './backlog.ts';
import { IncidentAccumulator, type Urgency } from './incident-accumulator.ts';
import type { IncidentIdentity } from './incident-identity.ts';
import { choosePlacement } from './placement.ts';

/** One alert, as stored and as it is now. */
export interface AlertUpdate {
  before: AlertRow | undefined;
  after: AlertRow;
  identity: IncidentIdentity;
}

export interface Grouping {
  /** Each incident that the batch changes. Those with no id yet are new. */
  accumulators: IncidentAccumulator[];
  /** Each update's incident, in the order of the updates. */
  assignments: (IncidentAccumulator | undefined)[];
}

function getUrgency(config: Config, { after, identity }: AlertUpdate): Urgency {
  const { name, labels, severity } = after;
  if (identity === BACKLOG) {
    const since = after.startsAt.toISOString();
    const reason = text(`${name} has been firing since ${since}.`, `${name} 自 ${since} 起一直在触发。`);
    return { severity: 'warning', reason };
  }
  const { cluster, namespace, subject, team } = identity;
  const rules = resolveTeamPolicy(config, team).force_escalate_rules;
  const env = rules.length > 0 && riskiestEnvironment(config, [identity], [labels]);
  const rule =
    env &&
    findForceEscalateRule(rules, [{ name, labels, level: severity, env, cluster, namespace, workload: subject?.name }]);
  if (rule)
    return {
      severity: 'critical',
      reason: text(
        `${name} is firing, and matches the force-escalate rule ${rule.name}.`,
        `${name} 正在触发，并命中强制升级规则 ${rule.name}。`,
      ),
    };
  const level = severity === 'warning' ? 'a warning' : severity;
  return { severity, reason: text(`${name} is firing, as ${level}.`, `${name} 正在触发，级别为 ${severity}。`) };
}

function isFiringUnsilenced(alert: AlertRow | undefined): boolean {
  return alert?.status === 'firing' && alert.silencedBy === null;
}

function countsTheSame({ before, after }: AlertUpdate): boolean {
  return (
    before?.status === after.status &&
    before.severity === after.severity &&
    before.silencedBy === after.silencedBy &&
    before.silencedUntil?.getTime() === after.silencedUntil?.getTime()
  );
}

/** `incidents` holds, oldest first, the incident of each alert and the latest incident of each group. */
export function groupAlerts(config: Config, updates: AlertUpdate[], incidents: Incident[]): Grouping {
  const accumulators = incidents.map((incident) => new IncidentAccumulator(incident));
  const byId = new Map(accumulators.map((accumulator) => [accumulator.id, accumulator]));
  const byGroup = new Map(accumulators.map((accumulator) => [accumulator.origin.groupKey, accumulator]));

  const assignments = updates.map((update) => {
    const { before, after, identity } = update;
    const current = byId.get(before?.incidentId ?? '');
    const latest = byGroup.get(identity.groupKey);
    const placement = choosePlacement({ before, after, current: current?.current, latest: latest?.current });

    let assigned = placement === 'stay' ? current : placement === 'nowhere' ? undefined : latest;
    if (placement === 'open') {
      assigned = new IncidentAccumulator({ ...identity, labels: identity === BACKLOG ? {} : after.labels });
      byGroup.set(identity.groupKey, assigned);
      accumulators.push(assigned);
    }
    if (assigned === current && placement !== 'join' && countsTheSame(update)) return assigned;

    if (before) current?.count(before, -1);
    assigned?.count(after, 1);
    const firing = after.status === 'firing';
    const news = placement !== 'stay' || !isFiringUnsilenced(before) || before?.severity !== after.severity;
    if (firing && (placement === 'trail' || after.silencedBy !== null)) assigned?.addTrailingAlert();
    else if (news && (firing || placement === 'open'))
      assigned?.addUnsilencedAlert(getUrgency(config, update), identity.subject, firing);
    return assigned;
  });
  return { accumulators: accumulators.filter((accumulator) => accumulator.changed), assignments };
}
