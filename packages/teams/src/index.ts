export { createDuty, type Duty, lookUpDuty } from './duty.ts';
export { findRoutedTeam, getEnvironment, isShadowed, owningTeam, type Place } from './ownership.ts';
export { leadOf, peopleFor } from './paging.ts';
export { hasRole, type Principal, principal, requireRole } from './roles.ts';
export { findPeriodEnd, nextTimeInPeriod } from './weekly-periods.ts';
