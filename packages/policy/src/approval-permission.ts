import { hasRole, type Principal } from '@dod/teams';
import type { Decision } from './decision-schema.ts';

/** The role that the decision asks for, or, in place of an admin, the operator who is on duty for the target's team. */
export function mayApprove(decision: Decision, who: Principal, onDuty: string | undefined): boolean {
  if (hasRole(who, decision.requiredRole ?? 'admin')) return true;
  return decision.onDutyMayApprove && hasRole(who, 'operator') && onDuty === who.name.toLowerCase();
}
