import { index, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from './columns.ts';

/** The one run of an approved plan. */
export const runs = pgTable(
  'runs',
  {
    planId: text().primaryKey(),
    incidentId: text().notNull(),
    status: text().$type<'running' | 'verified' | 'failed' | 'lapsed' | 'undone' | 'cancelled'>().notNull(),
    /** How it ended, for a person. */
    reason: text(),
    startedAt: instant().notNull(),
    endedAt: instant(),
  },
  (table) => [index('runs_by_incident').on(table.incidentId), index('runs_by_status').on(table.status)],
);
export type Run = typeof runs.$inferSelect;

/** Written before and after each step, so that any copy of the executor can take a run over. */
export const journal = pgTable(
  'journal',
  {
    planId: text()
      .notNull()
      .references(() => runs.planId),
    step: integer().notNull(),
    /** `intent` stands before a write, and `applied` after it. */
    phase: text().$type<'intent' | 'applied' | 'failed'>().notNull(),
    at: instant().notNull(),
    details: jsonb().$type<Record<string, unknown>>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.planId, table.step, table.phase] })],
);

/** One run at a time may write to a target, and only the copy that holds the lease. */
export const leases = pgTable('leases', {
  target: text().primaryKey(),
  planId: text().notNull(),
  holder: text().notNull(),
  expiresAt: instant().notNull(),
});
