import type { Config } from '@dod/config';
import { hasRole, onDuty, type Principal } from '@dod/teams';
import type { Decision } from './decision.ts';

/** The role that the decision asks for, or, in place of an admin, the operator on duty for the target's team. */
export function mayApprove(config: Config, decision: Decision, who: Principal, now: Date): boolean {
  if (hasRole(who, decision.requiredRole ?? 'admin')) return true;
  const team = config.teams.find(({ name }) => name === decision.team);
  return decision.onDutyMayApprove && hasRole(who, 'operator') && onDuty(team, now) === who.name.toLowerCase();
}
