import { index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, serialId } from './columns.ts';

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

/** Written before and after each write, so that any copy of the executor can take a run over. */
export const journal = pgTable(
  'journal',
  {
    id: serialId(),
    planId: text()
      .notNull()
      .references(() => runs.planId),
    step: integer().notNull(),
    /** Names a further write that the step needed to take effect. Null for the step's own write. */
    followUp: text(),
    /** `intent` stands before a write. `applied` follows it, or `failed` when it is certain that nothing changed. */
    phase: text().$type<'intent' | 'applied' | 'failed'>().notNull(),
    at: instant().notNull(),
    details: jsonb().$type<Record<string, unknown>>().notNull(),
  },
  (table) => [index('journal_by_plan').on(table.planId, table.id)],
);
export type JournalEntry = typeof journal.$inferSelect;

/** One run at a time may write to a target, and only the copy that holds the lease. */
export const leases = pgTable('leases', {
  target: text().primaryKey(),
  planId: text().notNull(),
  holder: text().notNull(),
  expiresAt: instant().notNull(),
});
