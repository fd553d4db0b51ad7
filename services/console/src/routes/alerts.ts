import { SEVERITIES } from '@dod/alerts';
import { alerts, type Db, pastAlerts } from '@dod/store';
import { type SQL, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { route } from '../http/route.ts';
import { byNumber, matching, type Page, pageOf, paging, readSlice, toPage } from '../paging.ts';
import { alert } from '../shapes/alert.ts';
import { anyOf, identifier, incidentId } from '../shapes/values.ts';

const query = paging.extend({
  status: anyOf(alert.shape.status.options),
  severity: anyOf(SEVERITIES),
  fingerprint: identifier.optional(),
  incidentId: incidentId.optional().describe('Also gives the alerts that have since moved on to a later incident'),
});

export async function listAlerts(db: Db, wanted: z.infer<typeof query>): Promise<Page<z.infer<typeof alert>>> {
  const filters = (table: typeof alerts | typeof pastAlerts): (SQL | undefined)[] =>
    (['status', 'severity', 'fingerprint', 'incidentId'] as const).map((name) => matching(table[name], wanted[name]));

  const present = await readSlice(
    db,
    { table: alerts, shape: alert, where: filters(alerts), order: byNumber(alerts.id) },
    wanted,
  );
  if (!wanted.incidentId) return toPage([present], wanted.limit);

  // Negative keys put past alerts after the present ones, under one cursor.
  const past = await readSlice(
    db,
    { table: pastAlerts, shape: alert, where: filters(pastAlerts), order: byNumber(sql`-${pastAlerts.id}`) },
    wanted,
  );
  const rows = past.rows.map(({ item, cursor }) => ({
    item: { ...item, silencedBy: null, silencedUntil: null },
    cursor,
  }));
  return toPage([present, { ...past, rows }], wanted.limit);
}

export const alertRoutes = [
  route(
    {
      method: 'get',
      path: '/alerts',
      name: 'listAlerts',
      summary: 'Alerts, newest first',
      role: 'viewer',
      query,
      result: pageOf(alert),
    },
    ({ query }, { store }) => store.query((db) => listAlerts(db, query)),
  ),
];
