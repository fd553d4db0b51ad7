import type { AutoResolveRule } from '@dod/config';
import type { Action, Plan, Preview } from '@dod/procedures';
import type { RiskLevel } from './decision.ts';
import { type Facts, matches } from './rules.ts';

export type Candidate = Pick<Plan, 'kind' | 'actions' | 'previews' | 'procedure'>;

/** The least risk that a step carries, whatever the incident's score. */
export interface Floor {
  action: AutoResolveRule['action'];
  level: RiskLevel;
  loweredBy?: AutoResolveRule;
}

function floorOf({ type }: Action, preview: Preview | undefined): Floor {
  return { action: type, level: type === 'scale' && preview?.reduces === false ? 'medium' : 'high' };
}

/** Only a matching auto-resolve rule that names the action lowers its floor. No rule applies to an undo. */
export function floorsOf(
  { kind, actions, previews, procedure }: Candidate,
  rules: AutoResolveRule[],
  alerts: Facts[],
): Floor[] {
  const floors: Floor[] =
    kind === 'sop'
      ? [{ action: 'execute_sop', level: procedure?.risk ?? 'medium' }]
      : actions.map((action, index) => floorOf(action, previews[index]));
  return floors.map((floor) => {
    const rule = kind === 'undo' ? undefined : rules.find((one) => one.action === floor.action && matches(one, alerts));
    return rule ? { ...floor, level: 'low', loweredBy: rule } : floor;
  });
}
