import { getAlertKey, SEVERITIES } from '@dod/alerts';
import { alertCounts, alerts, type Db, pastAlerts } from '@dod/store';
import { and, type SQL, sql, sum } from 'drizzle-orm';
import type * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import {
  columnFiltersSql,
  createPageSchema,
  mergePageSlices,
  optionalFilterSql,
  orderByNumber,
  type Page,
  paginationQuerySchema,
  readPageSlice,
} from '../pagination.ts';
import { alertSchema } from '../schemas/alert.ts';
import { enumListSchema, incidentIdSchema, nameSchema } from '../schemas/common.ts';

const query = paginationQuerySchema.extend({
  status: enumListSchema(alertSchema.shape.status.options),
  severity: enumListSchema(SEVERITIES),
  fingerprint: nameSchema.optional(),
  incidentId: incidentIdSchema
    .optional()
    .describe('Also gives the alerts that have since moved on to a later incident'),
});

export async function countAlerts(
  db: Db,
  { status, severity }: Pick<z.infer<typeof query>, 'status' | 'severity'>,
): Promise<number> {
  const [row] = await db
    .select({ count: sum(alertCounts.count) })
    .from(alertCounts)
    .where(and(optionalFilterSql(alertCounts.status, status), optionalFilterSql(alertCounts.severity, severity)));
  return Number(row?.count ?? 0);
}

/** Lists every key that an alert with this fingerprint could have, so that fingerprints need no index. */
async function listPossibleKeys(db: Db, fingerprint: string): Promise<string[]> {
  const senders = await db
    .selectDistinct({ source: alertCounts.source, cluster: alertCounts.cluster })
    .from(alertCounts);
  return senders.map((sender) => getAlertKey({ ...sender, fingerprint }));
}

export async function listAlerts(db: Db, wanted: z.infer<typeof query>): Promise<Page<z.infer<typeof alertSchema>>> {
  const filters = (table: typeof alerts | typeof pastAlerts): (SQL | undefined)[] =>
    columnFiltersSql(table, wanted, ['status', 'severity', 'fingerprint', 'incidentId']);

  const keys = wanted.fingerprint === undefined ? undefined : await listPossibleKeys(db, wanted.fingerprint);
  const total = keys || wanted.incidentId ? undefined : await countAlerts(db, wanted);
  const present = await readPageSlice(
    db,
    {
      table: alerts,
      shape: alertSchema,
      where: [...filters(alerts), optionalFilterSql(alerts.key, keys)],
      order: orderByNumber(alerts.id),
      total,
    },
    wanted,
  );
  if (!wanted.incidentId) return mergePageSlices([present], wanted.limit);

  // Negative keys put past alerts after the present ones, under one cursor.
  const past = await readPageSlice(
    db,
    { table: pastAlerts, shape: alertSchema, where: filters(pastAlerts), order: orderByNumber(sql`-${pastAlerts.id}`) },
    wanted,
  );
  const rows = past.rows.map(({ item, cursor }) => ({
    item: { ...item, silencedBy: null, silencedUntil: null },
    cursor,
  }));
  return mergePageSlices([present, { ...past, rows }], wanted.limit);
}

export const alertRoutes = [
  defineRoute('get', '/alerts', {
    name: 'listAlerts',
    summary: 'Alerts, newest first',
    role: 'viewer',
    query,
    result: createPageSchema(alertSchema),
    handle: ({ query }, { store }) => store.query((db) => listAlerts(db, query)),
  }),
];
