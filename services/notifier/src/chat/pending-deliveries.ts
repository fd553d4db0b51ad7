// Reads and updates a chat's pending deliveries, a whole backlog at a time.
import {
  type Db,
  type Delivery,
  deliveries,
  equalsAnySql,
  type Incident,
  incidents,
  type Notification,
  notifications,
} from '@dod/store';
import { and, eq, sql } from 'drizzle-orm';
import { type DeliveryUpdate, isPendingSql } from '../delivery-queue.ts';
import type { IncidentHeadline } from './content/plain-text.ts';

const BATCH = 10_000;

export interface PendingDelivery
  extends Pick<Delivery, 'id' | 'notificationId' | 'kind' | 'queue' | 'attempts' | 'recipient'> {
  notification: Pick<
    Notification,
    'kind' | 'createdAt' | 'state' | 'event' | 'reason' | 'reasonZh' | 'team' | 'escalationStep'
  >;
  incident: IncidentHeadline & Pick<Incident, 'assignee'>;
}

/** Lists the deliveries that have no recipient yet, or else the whole backlog of each recipient with something due. */
export function listPendingDeliveries(
  db: Db,
  channel: string,
  which: 'unaddressed' | { dueAt: Date },
): Promise<PendingDelivery[]> {
  const { id, notificationId, kind, queue, attempts, recipient } = deliveries;
  const { createdAt, state, event, reason, reasonZh, team, escalationStep } = notifications;
  const { title, severity, assignee } = incidents;
  const ready = sql`${isPendingSql} and channel = ${channel} and queue <> 'gathering'`;
  const wanted =
    which === 'unaddressed'
      ? sql`recipient is null`
      : sql`recipient = any(array(
          select distinct recipient from deliveries where ${ready} and next_attempt_at <= ${which.dueAt}))`;
  return db
    .select({
      id,
      notificationId,
      kind,
      queue,
      attempts,
      recipient,
      notification: { kind: notifications.kind, createdAt, state, event, reason, reasonZh, team, escalationStep },
      incident: { id: incidents.id, title, severity, state: incidents.state, assignee },
    })
    .from(deliveries)
    .innerJoin(notifications, eq(notifications.id, notificationId))
    .innerJoin(incidents, eq(incidents.id, deliveries.incidentId))
    .where(and(ready, wanted))
    .orderBy(notificationId)
    .limit(BATCH);
}

export async function updateDeliveries(
  db: Db,
  rows: PendingDelivery[],
  update: DeliveryUpdate,
  attempts: 0 | 1,
): Promise<void> {
  if (rows.length === 0) return;
  const ids = rows.map(({ id }) => id);
  await db
    .update(deliveries)
    .set({ ...update, attempts: sql`attempts + ${attempts}` })
    .where(equalsAnySql(deliveries.id, ids));
}
