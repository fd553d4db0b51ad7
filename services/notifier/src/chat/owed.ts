// A chat's deliveries, read and settled a whole backlog at a time.
import {
  anyOf,
  type Db,
  type Delivery,
  deliveries,
  history,
  type Incident,
  incidents,
  type Notification,
  notifications,
} from '@dod/store';
import { and, eq, sql } from 'drizzle-orm';
import { isItsEntry, type Origin, origin } from '../facts.ts';
import { isOwed, type Settlement } from '../queue.ts';
import type { Headline } from './content/texts.ts';

const BATCH = 10_000;

export interface Owed extends Pick<Delivery, 'id' | 'notificationId' | 'kind' | 'queue' | 'attempts' | 'recipient'> {
  news: Pick<Notification, 'kind' | 'createdAt' | 'state' | 'event' | 'reason' | 'team'>;
  origin: Origin;
  incident: Headline & Pick<Incident, 'assignee'>;
}

/** The deliveries that have no recipient yet, or else all that is owed to each recipient who has something due. */
export function readOwed(db: Db, channel: string, which: 'unaddressed' | { dueAt: Date }): Promise<Owed[]> {
  const { id, notificationId, kind, queue, attempts, recipient } = deliveries;
  const { createdAt, state, event, reason, team } = notifications;
  const { title, severity, assignee } = incidents;
  const ready = sql`${isOwed} and channel = ${channel} and queue <> 'gathering'`;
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
      news: { kind: notifications.kind, createdAt, state, event, reason, team },
      origin,
      incident: { id: incidents.id, title, severity, state: incidents.state, assignee },
    })
    .from(deliveries)
    .innerJoin(notifications, eq(notifications.id, notificationId))
    .innerJoin(incidents, eq(incidents.id, deliveries.incidentId))
    .leftJoin(history, isItsEntry)
    .where(and(ready, wanted))
    .orderBy(notificationId)
    .limit(BATCH);
}

export async function settleAll(db: Db, rows: Owed[], settlement: Settlement, attempts: 0 | 1): Promise<void> {
  if (rows.length === 0) return;
  const ids = rows.map(({ id }) => id);
  await db
    .update(deliveries)
    .set({ ...settlement, attempts: sql`attempts + ${attempts}` })
    .where(anyOf(deliveries.id, ids));
}
