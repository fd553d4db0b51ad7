// Sorts a batch of changed alerts into incidents. Pure: the correlator reads and writes the rows.

import { type Config, policyOf } from '@dod/config';
import { forcingRule, riskiestEnvironment } from '@dod/policy';
import { text } from '@dod/runtime';
import type { Incident } from '@dod/store';
import { BACKLOG } from './backlog.ts';
import type { Identity } from './identity.ts';
import type { AlertRow } from './occurrence.ts';
import { place } from './placement.ts';
import { Tally, type Urgency } from './tally.ts';

/** One alert, as stored and as it is now. */
export interface Update {
  before: AlertRow | undefined;
  after: AlertRow;
  identity: Identity;
}

export interface Grouping {
  /** Each incident that the batch changes. Those with no id yet are new. */
  tallies: Tally[];
  /** Each update's incident, in the order of the updates. */
  homes: (Tally | undefined)[];
}

function urgencyOf(config: Config, { after, identity }: Update): Urgency {
  const { name, labels, severity } = after;
  if (identity === BACKLOG) {
    const since = after.startsAt.toISOString();
    const reason = text(`${name} has been firing since ${since}.`, `${name} 自 ${since} 起一直在触发。`);
    return { severity: 'warning', reason };
  }
  const { cluster, namespace, subject, team } = identity;
  const rules = policyOf(config, team).force_escalate_rules;
  const env = rules.length > 0 && riskiestEnvironment(config, [identity], [labels]);
  const rule =
    env && forcingRule(rules, [{ name, labels, level: severity, env, cluster, namespace, workload: subject?.name }]);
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

function isAudible(alert: AlertRow | undefined): boolean {
  return alert?.status === 'firing' && alert.silencedBy === null;
}

function countsTheSame({ before, after }: Update): boolean {
  return (
    before?.status === after.status &&
    before.severity === after.severity &&
    before.silencedBy === after.silencedBy &&
    before.silencedUntil?.getTime() === after.silencedUntil?.getTime()
  );
}

/** `incidents` holds, oldest first, the incident of each alert and the latest incident of each group. */
export function group(config: Config, updates: Update[], incidents: Incident[]): Grouping {
  const tallies = incidents.map((incident) => new Tally(incident));
  const byId = new Map(tallies.map((tally) => [tally.id, tally]));
  const byGroup = new Map(tallies.map((tally) => [tally.origin.groupKey, tally]));

  const homes = updates.map((update) => {
    const { before, after, identity } = update;
    const current = byId.get(before?.incidentId ?? '');
    const latest = byGroup.get(identity.groupKey);
    const placement = place({ before, after, current: current?.standing, latest: latest?.standing });

    let home = placement === 'stay' ? current : placement === 'nowhere' ? undefined : latest;
    if (placement === 'open') {
      home = new Tally({ ...identity, labels: identity === BACKLOG ? {} : after.labels });
      byGroup.set(identity.groupKey, home);
      tallies.push(home);
    }
    if (home === current && placement !== 'join' && countsTheSame(update)) return home;

    if (before) current?.count(before, -1);
    home?.count(after, 1);
    const firing = after.status === 'firing';
    const news = placement !== 'stay' || !isAudible(before) || before?.severity !== after.severity;
    if (firing && (placement === 'trail' || after.silencedBy !== null)) home?.trail();
    else if (news && (firing || placement === 'open')) home?.hear(urgencyOf(config, update), identity.subject, firing);
    return home;
  });
  return { tallies: tallies.filter((tally) => tally.changed), homes };
}
