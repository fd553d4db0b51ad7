import { QueryClient } from '@tanstack/react-query';
import type { Me } from '#wire';

/** Answers are kept under their path. */
export const cache = new QueryClient({
  defaultOptions: {
    // The server is often on this machine, so whether the browser thinks that it is online says nothing.
    queries: { retry: false, staleTime: 1000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Holds the signed-in person, or null. */
export const ME = ['/me'];

export function setMe(me: Me | null): void {
  cache.setQueryData(ME, me);
}

/** Reads again whatever is on the screen under a path that `covers` accepts. */
export function refresh(covers: (path: string) => boolean = () => true): Promise<void> {
  return cache.invalidateQueries({ predicate: ({ queryKey }) => covers(String(queryKey[0])) });
}
