import { auditLog, incidents, type Store } from '@dod/store';
import { sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { MAX_PAGE_SIZE } from '../pagination.ts';

const RECENT_ROWS = 20_000;

async function listRecentNames(store: Store, column: PgColumn, order: PgColumn): Promise<string[]> {
  const { rows } = await store.query((db) =>
    db.execute<{ name: string }>(sql`
      select distinct name from (select ${column} as name from ${column.table} order by ${order} desc limit ${RECENT_ROWS}) recent
      where name is not null order by name limit ${MAX_PAGE_SIZE}`),
  );
  return rows.map(({ name }) => name);
}

export const filterSuggestionRoutes = [
  defineRoute('get', '/suggestions', {
    name: 'listSuggestions',
    summary: 'The teams of recent incidents, and the actors and actions of recent audit entries, to filter by',
    role: 'viewer',
    result: z.object({ team: z.array(z.string()), actor: z.array(z.string()), action: z.array(z.string()) }),
    handle: async (_input, { store }) => ({
      team: await listRecentNames(store, incidents.team, incidents.number),
      actor: await listRecentNames(store, auditLog.actor, auditLog.id),
      action: await listRecentNames(store, auditLog.action, auditLog.id),
    }),
  }),
];
