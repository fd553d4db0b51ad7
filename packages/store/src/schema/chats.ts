import type { CardContent, ChatRecipient } from '@dod/channels';
import { sql } from 'drizzle-orm';
import { boolean, index, integer, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

export type ChatName = 'seatalk' | 'slack';

export type { ChatRecipient };

export type ReplyCard = Pick<CardContent, 'title' | 'buttons'>;

/** Every card that was sent, so that a click or a thread knows its incident. */
export const cards = pgTable(
  'cards',
  {
    channel: text().$type<ChatName>().notNull(),
    /** The group or channel. In a SeaTalk one-to-one chat, the employee code. */
    chatId: text().notNull(),
    messageId: text().notNull(),
    /** What messages under the card carry as their thread. */
    threadId: text().notNull(),
    incidentId: text().notNull(),
    createdAt: timestampColumn().notNull().defaultNow(),
    isDirect: boolean().notNull().default(false),
    /** The version of the incident that it shows, plus one with its ticket. Null once it is no longer kept up to date. */
    version: integer(),
  },
  (table) => [
    primaryKey({ columns: [table.channel, table.messageId, table.chatId] }),
    index('cards_by_thread').on(table.channel, table.threadId),
    index('cards_by_incident').on(table.incidentId),
    index('cards_kept').on(table.channel, table.incidentId).where(sql`version is not null`),
  ],
);
export type SentCard = typeof cards.$inferSelect;

/** Plain text on its way to a chat. Add to it with `sendReply`. */
export const replies = pgTable(
  'replies',
  {
    id: serialId(),
    key: text().notNull().unique(),
    createdAt: timestampColumn().notNull(),
    channel: text().$type<ChatName>().notNull(),
    target: jsonb().$type<ChatRecipient>().notNull(),
    threadId: text(),
    text: text().notNull(),
    /** With this, the text goes in a card. */
    card: jsonb().$type<ReplyCard>(),
    deliveredAt: timestampColumn(),
    status: text().$type<'owed' | 'delivered' | 'failed'>().notNull().default('owed'),
    /** A long text goes as several messages. */
    partsSent: integer().notNull().default(0),
    attempts: integer().notNull().default(0),
    nextAttemptAt: timestampColumn().notNull(),
    error: text(),
  },
  (table) => [index('replies_owed').on(table.channel, table.id).where(sql`status = 'owed'`)],
);

/** Rate limits that all replicas share. */
export const quotas = pgTable('quotas', {
  name: text().primaryKey(),
  /** When the quota will be whole again, if no more of it is used. */
  fullAt: timestampColumn().notNull(),
});

/** Leases for jobs that only one replica may run at a time. They expire by Postgres's clock. */
export const jobLeases = pgTable('turns', {
  name: text().primaryKey(),
  holder: text().notNull(),
  until: timestampColumn().notNull(),
});

/** Who was last seen on duty for each team. */
export const shifts = pgTable('shifts', {
  team: text().primaryKey(),
  email: text().notNull(),
  since: timestampColumn().notNull(),
});
