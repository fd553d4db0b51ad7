import { createContext, use } from 'react';
import type { CurrentUser } from '#api-types';

const RANK: Record<CurrentUser['role'], number> = { viewer: 0, operator: 1, admin: 2 };

export const CurrentUserContext = createContext<CurrentUser>({
  name: '',
  role: 'viewer',
  csrfToken: null,
  demo: false,
});

/** Decides which controls are shown. The server decides what is allowed. */
export function useHasRole(needed: CurrentUser['role']): boolean {
  return RANK[use(CurrentUserContext).role] >= RANK[needed];
}
