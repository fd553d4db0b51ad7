import type { TaskPriority } from '@dod/events';
import { json, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

/** Messages that were committed and that JetStream has not yet stored. */
export const outbox = pgTable('outbox', {
  id: serialId(),
  createdAt: timestampColumn().notNull().defaultNow(),
  subject: text().notNull(),
  lane: text().$type<TaskPriority>().notNull(),
  items: json().$type<unknown[]>().notNull(),
});

export const settings = pgTable('settings', { name: text().primaryKey(), value: jsonb().notNull() });
