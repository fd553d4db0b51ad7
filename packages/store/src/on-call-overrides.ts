import { gt } from 'drizzle-orm';
import { onCallOverrides } from './schema/index.ts';
import type { Store } from './store.ts';
import type { Db } from './transaction.ts';

type StoredOverride = typeof onCallOverrides.$inferSelect;

/** Lists the overrides that have not ended, in the order in which they were made. */
export function listOnCallOverrides(db: Db, now: Date): Promise<StoredOverride[]> {
  return db.select().from(onCallOverrides).where(gt(onCallOverrides.endsAt, now)).orderBy(onCallOverrides.id);
}

export function createOnCallOverrideReader(store: Store): (now: Date) => Promise<StoredOverride[]> {
  return (now) => store.query((db) => listOnCallOverrides(db, now));
}
