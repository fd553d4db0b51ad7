import {
  autonomyFallbacks,
  deleteRowBatch,
  getRetentionCutOff,
  onCallOverrides,
  RETENTION_BATCH,
  tunings,
} from '@dod/store';
import { lt, sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

/** Deletes a batch of old audit entries, and of decisions that are no longer in force. Returns whether there may be more. */
export async function deleteOldAuditRecords(dependencies: Dependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'audit_log');
  if (!cutOff) return false;
  return dependencies.store.query(async (db) => {
    const { rows } = await db.execute(sql`select delete_old_audit_entries(${cutOff}, ${RETENTION_BATCH}) as deleted`);
    return (
      rows[0]?.deleted === RETENTION_BATCH ||
      (await deleteRowBatch(db, onCallOverrides, lt(onCallOverrides.endsAt, cutOff))) ||
      (await deleteRowBatch(db, autonomyFallbacks, lt(autonomyFallbacks.liftedAt, cutOff))) ||
      deleteRowBatch(db, tunings, sql`status in ('rejected', 'reverted', 'lapsed') and decided_at < ${cutOff}`)
    );
  });
}
