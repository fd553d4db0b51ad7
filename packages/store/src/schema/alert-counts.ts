import type { AlertSourceName, Severity } from '@dod/alerts';
import { bigint, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import type { AlertStatus } from './alerts.ts';

/** How many alerts there are of each kind. Triggers on `alerts` keep it, once for each statement. */
export const alertCounts = pgTable(
  'alert_counts',
  {
    source: text().$type<AlertSourceName>().notNull(),
    cluster: text().notNull(),
    status: text().$type<AlertStatus>().notNull(),
    severity: text().$type<Severity>().notNull(),
    count: bigint({ mode: 'number' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.source, table.cluster, table.status, table.severity] })],
);
