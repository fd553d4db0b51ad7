export { createDuty, type Duty, lookUpDuty } from './duty.ts';
export { environmentOf, isShadowed, owningTeam, type Place, routedTeam } from './ownership.ts';
export { leadOf, peopleFor } from './paging.ts';
export { nextWithin, periodEnd } from './periods.ts';
export { hasRole, type Principal, principal, requireRole } from './roles.ts';
