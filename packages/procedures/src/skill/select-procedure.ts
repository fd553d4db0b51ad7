// Chooses the procedure for an incident, and takes its parameters from the alerts' labels.
import { type Text, text } from '@dod/runtime';
import type { Skill } from './schema.ts';

interface Alert {
  name: string;
  labels: Record<string, string>;
}

export type ProcedureMatch = { name: string; params: Record<string, string> } | { refused: Text };

/** The values are not validated here. Their patterns are checked when the parameters are bound. */
function readAlertParams(skill: Skill, alerts: Alert[]): ProcedureMatch {
  const params: Record<string, string> = {};
  for (const [name, { from_label: label, type }] of Object.entries(skill.parameters)) {
    const values = [...new Set(alerts.flatMap(({ labels }) => (label && labels[label]) || []))].sort();
    if (values.length > 1 && type !== 'list')
      return {
        refused: text(
          `The procedure ${skill.name} takes one ${label}, and the alerts have ${values.length}.`,
          `流程 ${skill.name} 只接受一个 ${label}，而告警中有 ${values.length} 个。`,
        ),
      };
    if (values.length > 0) params[name] = values.join(',');
  }
  return { name: skill.name, params };
}

/** A team's procedure for the cause comes first, then the built-in fix, then a procedure for the alert's name. */
export function selectProcedureForIncident(
  skills: Skill[],
  { alerts, cause, hasFix }: { alerts: Alert[]; cause: string | undefined; hasFix: boolean },
): ProcedureMatch | undefined {
  const forCause = skills.find(({ answers }) => cause !== undefined && answers.causes.includes(cause));
  if (forCause) return readAlertParams(forCause, alerts);
  for (const skill of hasFix ? [] : skills) {
    const own = alerts.filter(({ name }) => skill.answers.alerts.includes(name));
    if (own.length > 0) return readAlertParams(skill, own);
  }
  return undefined;
}
