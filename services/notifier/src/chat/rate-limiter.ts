// Rate limits that all replicas share. Each is one timestamp in Postgres: when its bucket will be full again.
import type { RateLimit } from '@dod/channels';
import type { Clock } from '@dod/runtime';
import { equalsAnySql, quotas, type Store, takeAdvisoryLock } from '@dod/store';
import { sql } from 'drizzle-orm';
import pLimit from 'p-limit';

export interface RateLimiter {
  /** How many calls the limits allow now, at most: other replicas may have used some. */
  remaining(limits: RateLimit[]): number;
  /** Takes one call from each of the limits, or from none. Callers are served in the order in which they ask. */
  tryAcquire(limits: RateLimit[]): Promise<boolean>;
}

/** Adds a second limit of half the size for anything but a page, so that half of the rate is always left for pages. */
export function reserveHalfForPages(limits: RateLimit[]): RateLimit[] {
  const halves = limits.map(({ name, burst, everyMs }) => ({
    name: `${name}, other than pages`,
    burst: Math.floor(burst / 2),
    everyMs: everyMs * 2,
  }));
  return [...limits, ...halves];
}

export function createRateLimiter(chat: string, store: Store, clock: Clock): RateLimiter {
  const fullAt = new Map<string, number>();
  const inOrder = pLimit(1);
  const keyOf = ({ name }: RateLimit): string => `${chat}: ${name}`;
  const usedMs = (limit: RateLimit, now: number): number => Math.max((fullAt.get(keyOf(limit)) ?? 0) - now, 0);

  function room(limits: RateLimit[]): number {
    const now = clock().getTime();
    return Math.min(...limits.map((limit) => Math.floor(limit.burst - usedMs(limit, now) / limit.everyMs)));
  }

  async function spend(limits: RateLimit[]): Promise<boolean> {
    if (room(limits) < 1) return false;
    return store.transaction(async (tx) => {
      await takeAdvisoryLock(tx, `quota of ${chat}`);
      const stored = await tx.db
        .select()
        .from(quotas)
        .where(equalsAnySql(quotas.name, limits.map(keyOf)));
      for (const row of stored) fullAt.set(row.name, row.fullAt.getTime());
      if (room(limits) < 1) return false;
      const now = clock().getTime();
      const rows = limits.map((limit) => ({
        name: keyOf(limit),
        fullAt: new Date(now + usedMs(limit, now) + limit.everyMs),
      }));
      await tx.db
        .insert(quotas)
        .values(rows)
        .onConflictDoUpdate({ target: quotas.name, set: { fullAt: sql`excluded.full_at` } });
      for (const row of rows) fullAt.set(row.name, row.fullAt.getTime());
      return true;
    });
  }

  return { remaining: room, tryAcquire: (limits) => inOrder(spend, limits) };
}
