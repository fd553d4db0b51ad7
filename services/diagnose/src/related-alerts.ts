import type { Alert } from '@dod/cluster';
import type { Context } from '@dod/investigation';
import { alerts, type Db, type Incident } from '@dod/store';
import { and, desc, eq, inArray, or, sql } from 'drizzle-orm';

const MOST = 10;
const MOST_AS_EVIDENCE = 300;

/** Prometheus links each alert to a graph of its rule. Only the rule is taken: the address is never fetched. */
const expressionIn = (url: string): string | undefined =>
  new URLSearchParams(url.slice(url.indexOf('?') + 1)).get('g0.expr') ?? undefined;

/** The incident's own alerts, and what else is firing in its namespace or about a node. */
export async function alertsAround(
  db: Db,
  { id, cluster, namespace }: Incident,
): Promise<{ own: Alert[]; others: Alert[] }> {
  const isOwn = sql<boolean>`${alerts.incidentId} is not distinct from ${id}`;
  const nearby = or(
    eq(alerts.incidentId, id),
    namespace ? sql`${alerts.labels}->>'namespace' = ${namespace}` : undefined,
    sql`${alerts.labels}->>'node' is not null or ${alerts.name} like 'Node%'`,
  );
  const rows = await db
    .select({ name: alerts.name, labels: alerts.labels, annotations: alerts.annotations, url: alerts.url, isOwn })
    .from(alerts)
    .where(and(eq(alerts.status, 'firing'), eq(alerts.cluster, cluster), nearby))
    .orderBy(desc(isOwn), desc(alerts.id))
    .limit(MOST_AS_EVIDENCE);
  const those = (wanted: boolean): Alert[] =>
    rows
      .filter((row) => row.isOwn === wanted)
      .map(({ name, labels, annotations, url, isOwn: own }) => ({
        labels: { alertname: name, ...labels },
        annotations,
        expression: own ? expressionIn(url) : undefined,
      }));
  return { own: those(true), others: those(false) };
}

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
