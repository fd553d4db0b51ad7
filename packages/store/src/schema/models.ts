import type { BudgetSessionKey } from '@dod/models';
import { doublePrecision, index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

/** One call to a model. While it runs, and for good if its replica dies, the row holds the most that it could use. */
export const modelCalls = pgTable(
  'model_calls',
  {
    id: serialId(),
    at: timestampColumn().notNull(),
    kind: text().$type<BudgetSessionKey['kind']>().notNull(),
    sessionId: text().notNull(),
    incidentId: text(),
    model: text().notNull(),
    inputTokens: integer().notNull(),
    outputTokens: integer().notNull(),
    cacheReadTokens: integer().notNull(),
    cacheWriteTokens: integer().notNull(),
    cost: doublePrecision().notNull(),
  },
  (table) => [index('model_calls_by_time').on(table.at), index('model_calls_by_incident').on(table.incidentId)],
);
