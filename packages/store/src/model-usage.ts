import type { PricedTokenUsage, UsageRecorder } from '@dod/models';
import { count, eq, gt, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { takeAdvisoryLock } from './advisory-lock.ts';
import { modelCalls } from './schema/index.ts';
import type { Store } from './store.ts';
import type { Db } from './transaction.ts';

const total = (column: SQLWrapper): SQL<number> => sql`coalesce(sum(${column}), 0)`.mapWith(Number);

/** The sums of one incident's calls, or of all calls after a time. */
export async function sumModelUsage(
  db: Db,
  which: { incidentId: string } | { since: Date },
): Promise<PricedTokenUsage & { calls: number; tokens: number }> {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, cost, at, incidentId } = modelCalls;
  const [sums] = await db
    .select({
      calls: count(),
      tokens: total(sql`${inputTokens} + ${outputTokens} + ${cacheReadTokens} + ${cacheWriteTokens}`),
      inputTokens: total(inputTokens),
      outputTokens: total(outputTokens),
      cacheReadTokens: total(cacheReadTokens),
      cacheWriteTokens: total(cacheWriteTokens),
      cost: total(cost),
    })
    .from(modelCalls)
    .where('since' in which ? gt(at, which.since) : eq(incidentId, which.incidentId));
  return sums as NonNullable<typeof sums>;
}

/** Reservations are made under a lock, so that two replicas cannot both spend the last of a budget. */
export function createModelUsageRecorder(store: Store): UsageRecorder {
  return {
    reserve: (entry, since, left) =>
      store.transaction(async (tx) => {
        await takeAdvisoryLock(tx, 'model budget');
        const spent = await sumModelUsage(tx.db, { since });
        if (spent.tokens > left.tokens || spent.cost > left.cost) return undefined;
        const [row] = await tx.db.insert(modelCalls).values(entry).returning({ id: modelCalls.id });
        return row?.id;
      }),
    async settle(id, used) {
      await store.query((db) => db.update(modelCalls).set(used).where(eq(modelCalls.id, id)));
    },
  };
}
