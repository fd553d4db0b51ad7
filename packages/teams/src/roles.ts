import type { Role } from '@dod/config';
import { Refusal, type Text, text } from '@dod/runtime';
import * as z from 'zod';

const ROLES = ['viewer', 'operator', 'admin'] as const satisfies Role[];

/** Who is asking, as established by the service that took the request. */
export const principalSchema = z.object({ name: z.string(), role: z.enum(ROLES) });
export type Principal = z.infer<typeof principalSchema>;

export function hasRole(who: Pick<Principal, 'role'>, needed: Role): boolean {
  return ROLES.indexOf(who.role) >= ROLES.indexOf(needed);
}

/** `action` completes the sentence "It takes an operator to …". */
export function requireRole(who: Principal, needed: Exclude<Role, 'viewer'>, action: Text): void {
  if (hasRole(who, needed)) return;
  const { en, 'zh-CN': zh } = action;
  throw new Refusal(
    'forbidden',
    text(
      `It takes an ${needed} to ${en}, and the role of ${who.name} is ${who.role}.`,
      `${zh}需要 ${needed} 角色，而 ${who.name} 的角色是 ${who.role}。`,
    ),
  );
}
