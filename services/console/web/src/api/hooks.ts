import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import { appendQueryString, callApi, type QueryParams } from './client.ts';
import { refreshQueries } from './query-cache.ts';

/** Polling covers what the event stream does not announce, such as a new silence. */
const POLL_MS = 30_000;

/** Reads a path. When only the query changes, the last answer stays until the next one is there. */
export function useApiQuery<Result>(
  path: string,
  query?: QueryParams,
  pollMs?: (last: Result | undefined) => number | undefined,
): UseQueryResult<Result> {
  return useQuery<Result>({
    queryKey: [path, appendQueryString('', query)],
    queryFn: ({ signal }) => callApi<Result>('GET', appendQueryString(path, query), undefined, signal),
    refetchInterval: ({ state }) => pollMs?.(state.data) ?? POLL_MS,
    placeholderData: (last, asked) => (asked?.queryKey[0] === path ? last : undefined),
  });
}

/** Sends a write and then refetches, after an error too, which most often means that the page was out of date. */
export function useApiMutation<Input = void>(
  write: (input: Input) => Promise<unknown>,
): UseMutationResult<unknown, Error, Input> {
  return useMutation({ mutationFn: write, onSettled: () => void refreshQueries() });
}
