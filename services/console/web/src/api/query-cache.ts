import { QueryClient } from '@tanstack/react-query';
import type { CurrentUser } from '#api-types';

/** Caches API responses by path. */
export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, so whether the browser thinks that it is online says nothing.
    queries: { retry: false, staleTime: 1000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Holds the signed-in person, or null. */
export const CURRENT_USER_QUERY_KEY = ['/me'];

export function setCurrentUser(me: CurrentUser | null): void {
  queryClient.setQueryData(CURRENT_USER_QUERY_KEY, me);
}

/** Refetches the visible queries whose path `covers` accepts. */
export function refreshQueries(covers: (path: string) => boolean = () => true): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ queryKey }) => covers(String(queryKey[0])) });
}
