import { pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { instant } from './columns.ts';

/** An Argo CD Application whose sync we paused, until it is seen to sync again. */
export const pausedSyncs = pgTable(
  'paused_syncs',
  {
    cluster: text().notNull(),
    namespace: text().notNull(),
    name: text().notNull(),
    /** The namespace that it deploys to, whose team is reminded. */
    destination: text(),
    pausedAt: instant().notNull(),
    remindedAt: instant(),
  },
  (table) => [primaryKey({ columns: [table.cluster, table.namespace, table.name] })],
);
export type PausedSync = typeof pausedSyncs.$inferSelect;
