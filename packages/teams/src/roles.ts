import type { Role } from '@dod/config';
import { Refusal } from '@dod/runtime';
import * as z from 'zod';

const ROLES = ['viewer', 'operator', 'admin'] as const satisfies Role[];

/** Who is asking, as established by the service that took the request. */
export const principal = z.object({ name: z.string(), role: z.enum(ROLES) });
export type Principal = z.infer<typeof principal>;

export function hasRole(who: Pick<Principal, 'role'>, needed: Role): boolean {
  return ROLES.indexOf(who.role) >= ROLES.indexOf(needed);
}

/** `deed` completes the sentence "It takes an operator to …". */
export function requireRole(who: Principal, needed: Exclude<Role, 'viewer'>, deed: string): void {
  if (!hasRole(who, needed))
    throw new Refusal('forbidden', `It takes an ${needed} to ${deed}, and the role of ${who.name} is ${who.role}.`);
}
