import type { Severity } from '@dod/alerts';
import type { IncidentNotification, IncidentState } from '@dod/lifecycle';
import { sql } from 'drizzle-orm';
import { bigint, boolean, index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

/** A notification to deliver, written in the transaction that caused it. A repeated page has no version of its own. */
export const notifications = pgTable(
  'notifications',
  {
    id: serialId(),
    incidentId: text().notNull(),
    version: integer().notNull(),
    createdAt: timestampColumn().notNull(),
    kind: text().$type<IncidentNotification['kind']>().notNull(),
    event: text().notNull(),
    reason: text().notNull(),
    reasonZh: text(),
    state: text().$type<IncidentState>().notNull(),
    severity: text().$type<Severity>().notNull(),
    team: text(),
    planId: text(),
    escalationStep: integer().notNull().default(0),
    /** Whether the notifier has made its deliveries. */
    routed: boolean().notNull().default(false),
  },
  (table) => [
    index('notifications_by_incident').on(table.incidentId, table.version),
    index('notifications_unrouted').on(table.id).where(sql`not routed`),
  ],
);
export type Notification = typeof notifications.$inferSelect;

/** One notification on its way to one channel. */
export const deliveries = pgTable(
  'deliveries',
  {
    id: serialId(),
    notificationId: bigint({ mode: 'number' })
      .notNull()
      .references(() => notifications.id, { onDelete: 'cascade' }),
    incidentId: text().notNull(),
    channel: text().notNull(),
    /** In a chat: an email address, or the id of a group. */
    recipient: text(),
    kind: text().$type<IncidentNotification['kind']>().notNull(),
    status: text().$type<'owed' | 'delivered' | 'failed' | 'superseded'>().notNull(),
    /** Pages, and the cards that they wait for, are `urgent`. News for a digest is `gathering`, and then `carried`. */
    queue: text().$type<'urgent' | 'normal' | 'gathering' | 'carried'>().notNull().default('normal'),
    /** The delivery that is sent as the digest which holds this one. */
    digestId: bigint({ mode: 'number' }),
    attempts: integer().notNull().default(0),
    nextAttemptAt: timestampColumn().notNull(),
    /** While a replica is sending it. By Postgres's clock, which every replica shares. */
    leasedUntil: timestampColumn(),
    deliveredAt: timestampColumn(),
    error: text(),
    /** A page that did not get through, and was offered to the fallback channels. */
    passedOn: boolean().notNull().default(false),
  },
  (table) => [
    index('deliveries_by_incident').on(table.incidentId, table.id),
    // Deleting a notification looks for its deliveries.
    index('deliveries_by_notification').on(table.notificationId),
    index('deliveries_owed').on(table.queue, table.channel, table.attempts, table.id).where(sql`status = 'owed'`),
    index('deliveries_watched')
      .on(table.id)
      .where(sql`kind = 'page' and not passed_on and status in ('owed', 'failed')`),
    index('deliveries_by_digest').on(table.digestId).where(sql`digest_id is not null`),
  ],
);
export type Delivery = typeof deliveries.$inferSelect;
