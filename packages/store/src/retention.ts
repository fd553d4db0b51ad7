// What the services' retention sweeps share.
import type { Config } from '@dod/config';
import type { Clock } from '@dod/runtime';
import { type SQL, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './transaction.ts';

/** The most rows that one statement of a sweep deletes, so that it holds its locks only briefly. */
export const RETENTION_BATCH = 2000;

/** What ended before this time is due for deletion. Undefined if this kind of data is kept for good. */
export function getRetentionCutOff(
  { config, clock }: { config: Config; clock: Clock },
  kind: keyof Config['retention'],
): Date | undefined {
  const keptMs = config.retention[kind];
  return keptMs === undefined ? undefined : new Date(Math.max(0, clock().getTime() - keptMs));
}

/** True unless the row's incident is open, or ended at or after `cutOff`. */
export function incidentEndedBeforeSql(incidentId: PgColumn, cutOff: Date): SQL {
  return sql`not exists (select from incidents own
    where own.id = ${incidentId} and (own.ended_at is null or own.ended_at >= ${cutOff}))`;
}

/** Deletes some of the rows that match, and waits for none that is in use. Returns whether there may be more. */
export async function deleteRowBatch(db: Db, table: PgTable, where: SQL, limit = RETENTION_BATCH): Promise<boolean> {
  const { rowCount } = await db.execute(sql`delete from ${table}
    where ctid = any(array(select ctid from ${table} where ${where} limit ${limit} for update skip locked))`);
  return rowCount === limit;
}
