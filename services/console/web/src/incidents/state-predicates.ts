import type { Incident } from '#api-types';

export function isOpen({ state }: Pick<Incident, 'state'>): boolean {
  return state !== 'RESOLVED' && state !== 'CLOSED';
}

export function awaitsPlanDecision({ planStatus }: Incident): boolean {
  return planStatus === 'awaits_approval' || planStatus === 'awaits_consent';
}
