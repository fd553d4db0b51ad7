import { pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { timestampColumn } from './columns.ts';

/** An Argo CD Application whose sync we paused, until it is seen to sync again. */
export const pausedSyncs = pgTable(
  'paused_syncs',
  {
    cluster: text().notNull(),
    namespace: text().notNull(),
    name: text().notNull(),
    /** The namespace that it deploys to, whose team is reminded. */
    destination: text(),
    pausedAt: timestampColumn().notNull(),
    remindedAt: timestampColumn(),
  },
  (table) => [primaryKey({ columns: [table.cluster, table.namespace, table.name] })],
);
export type PausedSync = typeof pausedSyncs.$inferSelect;
