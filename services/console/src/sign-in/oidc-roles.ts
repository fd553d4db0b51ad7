import type { Config, Role } from '@dod/config';
import { hasRole } from '@dod/teams';

/** The role of someone whom the identity provider vouched for: that of their entry in `users`, or of their best group. */
export function findOidcRole({ users, oidc }: Config, person: { email: string; groups: string[] }): Role | undefined {
  if (!oidc) return undefined;
  const user = users.find(({ email }) => email === person.email);
  if (user) return user.role;
  let best: Role | undefined;
  for (const [group, role] of Object.entries(oidc.groups))
    if (person.groups.includes(group) && (!best || hasRole({ role }, best))) best = role;
  return best;
}
