import type { Context } from '@dod/investigation';
import { alerts, type Db, type Incident } from '@dod/store';
import { and, desc, eq, inArray, or, sql } from 'drizzle-orm';

const MOST = 10;

/** The latest alerts of other incidents that are firing in the same namespace, or about one of these nodes. */
export async function relatedAlerts(db: Db, incident: Incident, nodes: string[]): Promise<Context['relatedAlerts']> {
  const { id, cluster, namespace } = incident;
  const nearby = or(
    namespace ? sql`${alerts.labels}->>'namespace' = ${namespace}` : undefined,
    inArray(sql`${alerts.labels}->>'node'`, nodes),
  );
  const rows = await db
    .select({ name: alerts.name, severity: alerts.severity, startsAt: alerts.startsAt, incidentId: alerts.incidentId })
    .from(alerts)
    .where(
      and(
        eq(alerts.status, 'firing'),
        eq(alerts.cluster, cluster),
        sql`${alerts.incidentId} is distinct from ${id}`,
        nearby,
      ),
    )
    .orderBy(desc(alerts.id))
    .limit(MOST);
  return rows.map((row) => ({ ...row, startsAt: row.startsAt.toISOString() }));
}
