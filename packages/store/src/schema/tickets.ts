import { sql } from 'drizzle-orm';
import { boolean, index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { timestampColumn } from './columns.ts';

/** An issue in the tracker, for one incident or a team's storm of them. It needs updating while `actual` is not `wanted`. */
export const tickets = pgTable(
  'tickets',
  {
    /** Also a label on the issue, by which one whose creation timed out is found again. */
    id: text().primaryKey(),
    team: text(),
    storm: boolean().notNull(),
    wanted: text().$type<'open' | 'closed'>().notNull(),
    actual: text().$type<'none' | 'open' | 'closed'>().notNull(),
    key: text(),
    url: text(),
    /** Failed attempts since the last success. */
    attempts: integer().notNull().default(0),
    /** Also the lease of the replica that is working on it. */
    nextAttemptAt: timestampColumn().notNull(),
    error: text(),
  },
  (table) => [index('tickets_live').on(table.team).where(sql`wanted = 'open' or actual <> 'closed'`)],
);
export type Ticket = typeof tickets.$inferSelect;

/** An incident gets one ticket in its life. */
export const ticketedIncidents = pgTable(
  'ticketed_incidents',
  {
    incidentId: text().primaryKey(),
    ticketId: text()
      .notNull()
      .references(() => tickets.id),
    /** Whether the issue names it yet. */
    listed: boolean().notNull(),
  },
  (table) => [index('ticketed_incidents_by_ticket').on(table.ticketId, table.listed)],
);
