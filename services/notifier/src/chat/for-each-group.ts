import { groupBy } from '@dod/runtime';

/** Works on the groups concurrently, and waits for all even if one fails, so that no call outlives the lease. */
export async function forEachGroupConcurrently<T>(
  items: T[],
  keyOf: (item: T) => string,
  work: (group: [T, ...T[]], key: string) => Promise<void>,
): Promise<void> {
  const results = await Promise.allSettled([...groupBy(items, keyOf)].map(([key, group]) => work(group, key)));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
