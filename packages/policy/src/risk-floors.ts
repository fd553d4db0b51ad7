import type { AutoResolveRule } from '@dod/config';
import type { Action, ActionPreview, Plan } from '@dod/procedures';
import type { RiskLevel } from './decision-schema.ts';
import { type AlertFactsForRules, matchesRule } from './match-alert-rules.ts';

export type PlanCandidate = Pick<Plan, 'kind' | 'actions' | 'previews' | 'procedure'>;

/** The least risk that a step carries, whatever the incident's score. */
export interface RiskFloor {
  action: AutoResolveRule['action'];
  level: RiskLevel;
  loweredBy?: AutoResolveRule;
}

/** A rule that lowers `update_config` does not lower the restarts that come with it. */
function listActionFloors({ type }: Action, preview: ActionPreview | undefined): RiskFloor[] {
  const own: RiskFloor = { action: type, level: type === 'scale' && preview?.reduces === false ? 'medium' : 'high' };
  return preview?.restarts ? [own, { action: 'restart', level: 'high' }] : [own];
}

/** Only a matching auto-resolve rule that names the action lowers its floor. No rule applies to an undo. */
export function listRiskFloors(
  { kind, actions, previews, procedure }: PlanCandidate,
  rules: AutoResolveRule[],
  alerts: AlertFactsForRules[],
): RiskFloor[] {
  const floors: RiskFloor[] =
    kind === 'sop'
      ? [{ action: 'execute_sop', level: procedure?.risk ?? 'medium' }]
      : actions.flatMap((action, index) => listActionFloors(action, previews[index]));
  return floors.map((floor) => {
    const rule =
      kind === 'undo' ? undefined : rules.find((one) => one.action === floor.action && matchesRule(one, alerts));
    return rule ? { ...floor, level: 'low', loweredBy: rule } : floor;
  });
}
