import { boolean, index, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from './columns.ts';

/** One row for each message or click that was taken up: it makes a duplicate harmless, and is a conversation's memory. */
export const exchanges = pgTable(
  'exchanges',
  {
    key: text().primaryKey(),
    /** The chat, the group or person, and the thread. */
    place: text().notNull(),
    sender: text().notNull(),
    startedAt: instant().notNull(),
    isAnswered: boolean().notNull().default(false),
    incidentId: text(),
    /** The command that waits for the sender to say which incident they meant. */
    awaiting: jsonb(),
    /** An open question and its answer, which later questions in the same place build on. */
    turn: jsonb().$type<{ question: string; answer: string }>(),
  },
  (table) => [
    index('exchanges_by_place').on(table.place, table.startedAt),
    index('exchanges_by_time').on(table.startedAt),
  ],
);
