export { createOnCallLookup, fetchOnCallEmail, type OnCallLookup, type OnCallPeople } from './duty.ts';
export { getWindowEnd } from './maintenance-windows.ts';
export { isTeamMember, listTeamMembers, requireTeam } from './members.ts';
export {
  ON_CALL_LEVELS,
  type OnCallLevel,
  type OnCallOverride,
  requireOverrideRight,
  validateOverride,
} from './overrides.ts';
export { type ClusterLocation, findOwningTeam, findRoutedTeam, getEnvironment, isInShadowMode } from './ownership.ts';
export { findTeamLead, listPageRecipients } from './paging.ts';
export { hasRole, type Principal, principalSchema, requireRole } from './roles.ts';
export { listShifts } from './shifts.ts';
export { findPeriodEnd, nextTimeInPeriod } from './weekly-periods.ts';
