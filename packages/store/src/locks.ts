import { sql } from 'drizzle-orm';
import type { Tx } from './transaction.ts';

/** Waits until no other transaction, in any copy, has a turn of this name. The turn ends with the transaction. */
export async function takeTurn(tx: Tx, name: string): Promise<void> {
  await tx.db.execute(sql`select pg_advisory_xact_lock(hashtext(${name}))`);
}
