import { createContext, use } from 'react';
import type { Me } from '#wire';

const RANK: Record<Me['role'], number> = { viewer: 0, operator: 1, admin: 2 };

export const Session = createContext<Me>({ name: '', role: 'viewer', csrfToken: null, demo: false });

/** Decides which controls are shown. The server decides what is allowed. */
export function useRole(needed: Me['role']): boolean {
  return RANK[use(Session).role] >= RANK[needed];
}
