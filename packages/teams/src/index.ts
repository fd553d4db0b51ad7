export { findActiveMaintenanceEnd } from './maintenance-windows.ts';
export { isTeamMember, listTeamMembers, requireTeam } from './members.ts';
export { createOnCallLookup, fetchOnCallEmail, type OnCallEmailsByLevel, type OnCallLookup } from './on-call-lookup.ts';
export {
  ON_CALL_LEVELS,
  type OnCallLevel,
  type OnCallOverride,
  requireOnCallOverridePermission,
  validateOnCallOverride,
} from './on-call-overrides.ts';
export { formatZonedTime, type NamedStart, resolveNamedStart } from './override-start.ts';
export {
  type ClusterAndNamespace,
  findOwningTeam,
  findRoutedTeam,
  getEnvironment,
  isInShadowMode,
} from './ownership.ts';
export { findTeamLead, listPageRecipients } from './page-recipients.ts';
export { hasRole, type Principal, principalSchema, requireRole } from './roles.ts';
export { listShifts } from './shifts.ts';
export { findWeeklyPeriodEnd, nextTimeInWeeklyPeriod } from './weekly-periods.ts';
