import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

/** What a person wrote down about an incident. */
export const notes = pgTable(
  'notes',
  {
    id: serialId(),
    incidentId: text().notNull(),
    createdAt: timestampColumn().notNull(),
    author: text().notNull(),
    text: text().notNull(),
  },
  (table) => [index('notes_by_incident').on(table.incidentId)],
);
