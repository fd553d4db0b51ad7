export { createOnCallLookup, fetchOnCallEmail, type OnCallLookup } from './duty.ts';
export { type ClusterLocation, findOwningTeam, findRoutedTeam, getEnvironment, isInShadowMode } from './ownership.ts';
export { findTeamLead, listPageRecipients } from './paging.ts';
export { hasRole, type Principal, principalSchema, requireRole } from './roles.ts';
export { findPeriodEnd, nextTimeInPeriod } from './weekly-periods.ts';
