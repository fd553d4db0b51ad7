import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { timestampColumn } from './columns.ts';

/** Safety-audit sets the first five. The executor takes an `authorised` command through `running` to its end. */
export const COMMAND_STATUSES = [
  'denied',
  'waiting',
  'rejected',
  'expired',
  'authorised',
  'running',
  'ran',
  'partly_failed',
  'failed',
] as const;
export const COMMAND_RATINGS = ['safe', 'warning', 'dangerous'] as const;

/** A shell command that was asked for. Only safety-audit inserts them, and an `authorised` row covers one run. */
export const nodeCommands = pgTable(
  'node_commands',
  {
    id: text().primaryKey(),
    createdAt: timestampColumn().notNull(),
    updatedAt: timestampColumn().notNull(),
    incidentId: text(),
    cluster: text().notNull(),
    command: text().notNull(),
    status: text({ enum: COMMAND_STATUSES }).notNull(),
    /** The reason that the command audit gave. */
    reason: text().notNull(),
    advice: text().notNull(),
    /** The light model's rating, for a command under review. */
    rating: text({ enum: COMMAND_RATINGS }),
    opinion: text(),
    alternative: text(),
    /** The person who approved or rejected it. */
    decidedBy: text(),
    /** What the nodes printed, or why it failed. */
    output: text(),
  },
  (table) => [index('node_commands_by_time').on(table.createdAt, table.id)],
);
export type NodeCommand = typeof nodeCommands.$inferSelect;
