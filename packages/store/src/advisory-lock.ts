import { sql } from 'drizzle-orm';
import type { Tx } from './transaction.ts';

/** Takes a named lock across all replicas, waiting for it if need be. It is released when the transaction ends. */
export async function takeAdvisoryLock(tx: Tx, name: string): Promise<void> {
  await tx.db.execute(sql`select pg_advisory_xact_lock(hashtext(${name}))`);
}
