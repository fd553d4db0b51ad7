import type { Severity } from '@dod/alerts';
import { type Config, resolveTeamPolicy } from '@dod/config';
import { findForceEscalateRule, riskiestEnvironment } from '@dod/policy';
import { type Text, text } from '@dod/runtime';
import type { AlertRow } from './alert-notices.ts';
import type { IncidentIdentity } from './incident-identity.ts';
import { PREEXISTING_ALERTS_GROUP, PREEXISTING_ALERTS_TITLE } from './preexisting-alerts.ts';

/** How urgent one alert makes its incident, why, and what the incident is called while that alert leads. */
export interface AlertUrgency {
  severity: Severity;
  reason: Text;
  title: string;
}

export function getAlertUrgency(
  config: Config,
  { name, labels, severity, startsAt }: Pick<AlertRow, 'name' | 'labels' | 'severity' | 'startsAt'>,
  identity: IncidentIdentity,
): AlertUrgency {
  const { cluster, namespace, subject, team, title } = identity;
  if (identity === PREEXISTING_ALERTS_GROUP) {
    const since = startsAt.toISOString();
    const reason = text(`${name} has been firing since ${since}.`, `${name} 自 ${since} 起一直在触发。`);
    return {
      severity: severity === 'critical' ? severity : 'warning',
      reason,
      title: PREEXISTING_ALERTS_TITLE[config.language],
    };
  }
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
      title,
    };
  const level = severity === 'warning' ? 'a warning' : severity;
  const levelZh = { critical: '严重', warning: '警告', info: '提示' }[severity];
  return { severity, reason: text(`${name} is firing, as ${level}.`, `${name} 正在触发，级别为${levelZh}。`), title };
}
