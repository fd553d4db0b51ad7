import type { Language } from '@dod/runtime';
import { bigint, boolean, index, integer, jsonb, pgTable, text, unique } from 'drizzle-orm/pg-core';
import type { ChatName, ChatRecipient } from './chats.ts';
import { serialId, timestampColumn } from './columns.ts';
import { runs } from './runs.ts';

/** One row for each message or click that was taken up: it makes a duplicate harmless, and is a conversation's memory. */
export const chatExchanges = pgTable(
  'exchanges',
  {
    key: text().primaryKey(),
    /** The chat, the group or person, and the thread. */
    place: text().notNull(),
    sender: text().notNull(),
    startedAt: timestampColumn().notNull(),
    isAnswered: boolean().notNull().default(false),
    incidentId: text(),
    /** The command that waits for the sender to say which incident they meant. */
    awaiting: jsonb(),
    /** The request for a run that the sender is still putting together. It holds no secret. */
    draft: jsonb(),
    /** A question, its answer and the subject after it, which later questions in the same place build on. */
    turn: jsonb().$type<{ question: string; answer: string; subject?: unknown }>(),
  },
  (table) => [
    index('exchanges_by_place').on(table.place, table.startedAt),
    index('exchanges_by_time').on(table.startedAt),
  ],
);

/** A chat thread that receives a run's progress. */
export const runThreads = pgTable(
  'run_threads',
  {
    id: serialId(),
    runId: text()
      .notNull()
      .references(() => runs.id, { onDelete: 'cascade' }),
    channel: text().$type<ChatName>().notNull(),
    chatId: text().notNull(),
    threadId: text().notNull(),
    target: jsonb().$type<ChatRecipient>().notNull(),
    language: text().$type<Language>().notNull(),
    /** True when nobody asked for the run here, and it is posted because it needs a person. */
    isNotice: boolean().notNull().default(false),
    /** The latest run event that was posted here. */
    toldUpTo: bigint({ mode: 'number' }).notNull().default(0),
    /** The question that was last put here, and the key of the reply that put it. */
    asked: jsonb().$type<{ questionId: number; reply: string }>(),
    progressPosts: integer().notNull().default(0),
    quietUntil: timestampColumn().notNull(),
  },
  (table) => [unique('run_threads_once').on(table.runId, table.channel, table.chatId, table.threadId)],
);
export type RunThread = typeof runThreads.$inferSelect;
