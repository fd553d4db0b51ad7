import type { Role } from '@dod/config';
import type {
  ConfirmationChoice,
  JournalRecord,
  ProcedureBinding,
  RunConfirmation,
  RunEvent,
  RunStatus,
} from '@dod/procedures';
import { boolean, index, integer, json, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

/** The one run of an approved plan, or a run of a procedure. */
export const runs = pgTable(
  'runs',
  {
    /** The run of a plan has the plan's id. */
    id: text().primaryKey(),
    planId: text().unique(),
    incidentId: text(),
    procedure: text(),
    status: text().$type<RunStatus>().notNull(),
    /** How it ended, or why it has not begun, for a person. */
    reason: text(),
    /** While it is waiting. */
    question: jsonb().$type<RunConfirmation>(),
    requestedBy: text(),
    /** Set until the run has stopped at a safe point, and is resumed. */
    cancelledBy: text(),
    startedAt: timestampColumn().notNull(),
    endedAt: timestampColumn(),
  },
  (table) => [index('runs_by_incident').on(table.incidentId), index('runs_by_status').on(table.status)],
);
export type Run = typeof runs.$inferSelect;

const runId = () =>
  text()
    .notNull()
    .references(() => runs.id, { onDelete: 'cascade' });

export const procedureRuns = pgTable('procedure_runs', {
  runId: runId().primaryKey(),
  /** Not jsonb, which would reorder the parameters and the strategies. */
  binding: json().$type<ProcedureBinding>().notNull(),
  /** The least role that may say yes to its questions. */
  role: text().$type<Exclude<Role, 'viewer'>>().notNull(),
  /** Encrypted, and forgotten once the run has succeeded. */
  sealedSecrets: text(),
  /** The run that took up its checkpoint with other settings. This one may then never go on. */
  successor: text(),
});

/** A person's answer to a run's question, or their resuming it. Only safety-audit inserts them. */
export const confirmations = pgTable(
  'confirmations',
  {
    runId: runId(),
    /** The question's id. */
    turn: integer().notNull(),
    choice: text().$type<ConfirmationChoice>().notNull(),
    stopFirst: boolean(),
    by: text().notNull(),
    at: timestampColumn().notNull(),
  },
  (table) => [primaryKey({ columns: [table.runId, table.turn] })],
);

/** Written before and after each write, so that any replica of the executor can take a run over. */
export const journal = pgTable(
  'journal',
  {
    id: serialId(),
    runId: runId(),
    /** A plan's step, or the number of a procedure's fact. */
    step: integer().notNull(),
    /** Names a further write that the step needed to take effect. Null for the step's own write. */
    followUp: text(),
    /** `intent` stands before a write, and `applied` or `failed` after it. Only a procedure has the others. */
    phase: text().$type<JournalRecord['phase']>().notNull(),
    at: timestampColumn().notNull(),
    details: jsonb().$type<Record<string, unknown>>().notNull(),
  },
  (table) => [index('journal_by_run').on(table.runId, table.id)],
);
export type JournalEntry = typeof journal.$inferSelect;

/** A procedure's progress, for people. A run has one writer at a time, so its ids commit in order. */
export const runEvents = pgTable(
  'run_events',
  { id: serialId(), runId: runId(), event: json().$type<RunEvent>().notNull() },
  (table) => [index('run_events_by_run').on(table.runId, table.id)],
);

/** One run at a time may write to a target, and only the replica that holds the lease. */
export const leases = pgTable('leases', {
  target: text().primaryKey(),
  runId: text().notNull(),
  holder: text().notNull(),
  expiresAt: timestampColumn().notNull(),
});
