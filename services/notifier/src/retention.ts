import { DAY_MS } from '@dod/runtime';
import {
  deleteRowBatch,
  getRetentionCutOff,
  incidentEndedBeforeSql,
  notifications,
  quotas,
  replies,
  tickets,
} from '@dod/store';
import { lt, sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

/** Deletes a batch of old replies, notifications and what goes with them. Returns whether there may be more. */
export function deleteOldDeliveryRecords(dependencies: Dependencies): Promise<boolean> {
  const { store, clock } = dependencies;
  const weekAgo = new Date(clock().getTime() - 7 * DAY_MS);
  const cutOff = getRetentionCutOff(dependencies, 'deliveries');
  const isOldNotification =
    cutOff &&
    sql`routed and created_at < ${cutOff} and ${incidentEndedBeforeSql(notifications.incidentId, cutOff)}
      and not exists (select from deliveries where incident_id = ${notifications.incidentId} and status = 'owed')`;
  const isTicketOfDeletedIncidents = sql`wanted = 'closed' and actual = 'closed'
    and not exists (select from ticketed_incidents where ticket_id = ${tickets.id})`;
  return store.query(
    async (db) =>
      // Replies are kept for a week, long after a chat could redeliver the message that they answered.
      (await deleteRowBatch(db, replies, lt(replies.createdAt, weekAgo))) ||
      // A quota that is whole again is the same as none.
      (await deleteRowBatch(db, quotas, lt(quotas.fullAt, weekAgo))) ||
      (await deleteRowBatch(db, tickets, isTicketOfDeletedIncidents)) ||
      (isOldNotification !== undefined && deleteRowBatch(db, notifications, isOldNotification)),
  );
}
