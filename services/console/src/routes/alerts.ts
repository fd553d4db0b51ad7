import { alertKey, SEVERITIES } from '@dod/alerts';
import { alertCounts, alerts, type Db, pastAlerts } from '@dod/store';
import { and, type SQL, sql, sum } from 'drizzle-orm';
import type * as z from 'zod';
import { route } from '../http/route.ts';
import { byNumber, matching, type Page, pageOf, paging, readSlice, toPage } from '../paging.ts';
import { alert } from '../shapes/alert.ts';
import { identifier, incidentId, wordsAmong } from '../shapes/values.ts';

const query = paging.extend({
  status: wordsAmong(alert.shape.status.options),
  severity: wordsAmong(SEVERITIES),
  fingerprint: identifier.optional(),
  incidentId: incidentId.optional().describe('Also gives the alerts that have since moved on to a later incident'),
});

export async function countAlerts(
  db: Db,
  { status, severity }: Pick<z.infer<typeof query>, 'status' | 'severity'>,
): Promise<number> {
  const [row] = await db
    .select({ count: sum(alertCounts.count) })
    .from(alertCounts)
    .where(and(matching(alertCounts.status, status), matching(alertCounts.severity, severity)));
  return Number(row?.count ?? 0);
}

/** The keys that it could have, which spares the alert path an index on fingerprints. */
async function keysOf(db: Db, fingerprint: string): Promise<string[]> {
  const senders = await db
    .selectDistinct({ source: alertCounts.source, cluster: alertCounts.cluster })
    .from(alertCounts);
  return senders.map((sender) => alertKey({ ...sender, fingerprint }));
}

export async function listAlerts(db: Db, wanted: z.infer<typeof query>): Promise<Page<z.infer<typeof alert>>> {
  const filters = (table: typeof alerts | typeof pastAlerts): (SQL | undefined)[] =>
    (['status', 'severity', 'fingerprint', 'incidentId'] as const).map((name) => matching(table[name], wanted[name]));

  const keys = wanted.fingerprint === undefined ? undefined : await keysOf(db, wanted.fingerprint);
  const total = keys || wanted.incidentId ? undefined : await countAlerts(db, wanted);
  const present = await readSlice(
    db,
    {
      table: alerts,
      shape: alert,
      where: [...filters(alerts), matching(alerts.key, keys)],
      order: byNumber(alerts.id),
      total,
    },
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
