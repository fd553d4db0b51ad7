// Alerts are found through their incidents, a bounded number of each, so a storm's size does not weigh on each diagnosis.
import { extractPromqlFromLink, getLabelValue, type Labels, type Severity } from '@dod/alerts';
import type { ClusterAlert } from '@dod/cluster';
import type { ReportContext } from '@dod/investigation';
import { groupBy } from '@dod/runtime';
import { alerts, type Db, type Incident, incidents, type Store } from '@dod/store';
import { type SQL, sql } from 'drizzle-orm';

const MOST_OWN = 20;
const NEIGHBOURS = { incidents: 50, alertsOfEach: 4 };
const MOST_RELATED = 10;

interface Row {
  name: string;
  severity: Severity;
  labels: Labels;
  annotations: Labels;
  url: string;
  startsAt: string;
  incidentId: string;
}

interface IncidentAlerts {
  own: ClusterAlert[];
  /** What else is firing in its namespace, or about a node. */
  others: ClusterAlert[];
  /** The latest of `others` that are in its namespace, or about one of these nodes. */
  related(nodes: string[]): ReportContext['relatedAlerts'];
}

const toAlert = ({ name, labels, annotations, startsAt }: Row): ClusterAlert & { startsAt: string } => ({
  labels: { alertname: name, ...labels },
  annotations,
  startsAt: new Date(startsAt).toISOString(),
});

/** An alert of another incident, as an investigation and a report take it. The incidents of a batch share it. */
interface Neighbour {
  incidentId: string;
  alert: ClusterAlert;
  summary: ReportContext['relatedAlerts'][number];
}

function toNeighbour(row: Row): Neighbour {
  const { name, severity, incidentId } = row;
  const alert = Object.assign(toAlert(row), { isRelated: true });
  return { incidentId, alert, summary: { name, severity, incidentId, startsAt: alert.startsAt } };
}

/**
 * The latest firing alerts of each incident that `ids` selects. As worded, only the index by incident gives this order,
 * so Postgres reads no more than it returns, however stale a storm has made its statistics.
 */
async function listFiring(db: Db, ids: SQL, most: number): Promise<Row[]> {
  const { rows } = await db.execute<{ alert: Row }>(sql`
    select to_json(latest) as alert from (${ids}) chosen(id), lateral (
      select name, severity, labels, annotations, url, starts_at as "startsAt", incident_id as "incidentId" from ${alerts}
      where incident_id between chosen.id and chosen.id and status not in ('resolved', 'expired')
      order by incident_id desc, id desc limit ${most}) latest`);
  return rows.map(({ alert }) => alert);
}

function latestIncidents(cluster: string, namespace: string | null): SQL {
  const place =
    namespace === null ? sql`namespace is null and subject->>'kind' = 'Node'` : sql`namespace = ${namespace}`;
  return sql`select id from ${incidents} where cluster = ${cluster} and ${place} and firing_count > 0
    order by number desc limit ${NEIGHBOURS.incidents}`;
}

/** One for each incident, in order. */
export async function loadAlertsForIncidents(db: Db, batch: Incident[]): Promise<IncidentAlerts[]> {
  const ids = batch.map(({ id }) => id);
  const own = groupBy(
    await listFiring(db, sql`select distinct unnest(${sql.param(ids)}::text[])`, MOST_OWN),
    (row) => row.incidentId,
  );
  const places = new Map<string, Neighbour[]>();
  async function firingAt(cluster: string, namespace: string | null): Promise<Neighbour[]> {
    const key = JSON.stringify([cluster, namespace]);
    const rows =
      places.get(key) ??
      (await listFiring(db, latestIncidents(cluster, namespace), NEIGHBOURS.alertsOfEach)).map(toNeighbour);
    places.set(key, rows);
    return rows;
  }

  const found: IncidentAlerts[] = [];
  for (const { id, cluster, namespace } of batch) {
    const foreign = (rows: Neighbour[]): Neighbour[] => rows.filter(({ incidentId }) => incidentId !== id);
    const beside = namespace === null ? [] : foreign(await firingAt(cluster, namespace));
    const onNodes = foreign(await firingAt(cluster, null));
    found.push({
      own: (own.get(id) ?? []).map((row) =>
        Object.assign(toAlert(row), { expression: extractPromqlFromLink(row.url), generatorURL: row.url }),
      ),
      others: [...beside, ...onNodes].map(({ alert }) => alert),
      related: (nodes) =>
        [
          ...onNodes.filter(({ alert: { labels } }) =>
            nodes.includes(getLabelValue(labels, 'node') || getLabelValue(labels, 'instance')),
          ),
          ...beside,
        ]
          .slice(0, MOST_RELATED)
          .map(({ summary }) => summary),
    });
  }
  return found;
}

export async function loadIncidentAlerts(
  store: Store,
  incident: Incident,
): Promise<Pick<IncidentAlerts, 'own' | 'others'>> {
  const [found] = await store.query((db) => loadAlertsForIncidents(db, [incident]));
  return found ?? { own: [], others: [] };
}
