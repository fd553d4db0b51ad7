import { MINUTE_MS } from '@dod/runtime';
import { and, desc, eq, gt, ne, sql } from 'drizzle-orm';
import { auditLog } from './schema/index.ts';
import type { AuditEntry, Tx } from './transaction.ts';

const REPEAT_WINDOW_MS = 5 * MINUTE_MS;
/** The shorter window, for an act that a person may well mean to do again soon. */
export const DOUBLE_CLICK_MS = MINUTE_MS;

/** A write that equals one which the same person made after this time is a double click or a retry, and is stored once. */
export const getDuplicateWriteWindowStart = (now: Date): Date => new Date(now.getTime() - REPEAT_WINDOW_MS);

/** Whether this is the last thing that any person did to the incident, just now. The caller holds the incident's lock. */
export async function repeatsLatestAct({ db, now }: Tx, entry: AuditEntry & { incidentId: string }): Promise<boolean> {
  const { actor, action, details, incidentId, result, at, id } = auditLog;
  const since = new Date(now.getTime() - DOUBLE_CLICK_MS);
  const isSame = sql<boolean>`${actor} = ${entry.actor} and ${action} = ${entry.action}
    and ${details} = ${JSON.stringify(entry.details ?? {})}::jsonb`;
  const [latest] = await db
    .select({ isSame })
    .from(auditLog)
    .where(and(eq(incidentId, entry.incidentId), eq(result, 'ok'), ne(actor, 'dod-agent'), gt(at, since)))
    .orderBy(desc(id))
    .limit(1);
  return latest?.isSame ?? false;
}
