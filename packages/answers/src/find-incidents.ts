// Finds the incidents that a person's message refers to.

import { type Config, findClusterConfig } from '@dod/config';
import { OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import type { QuestionPlace } from '@dod/questions';
import { Refusal } from '@dod/runtime';
import { findIncident, type Incident, incidents } from '@dod/store';
import { and, desc, eq, inArray, isNull, not, type SQL, sql } from 'drizzle-orm';
import { recordMessages } from './messages.ts';
import type { RecordContext } from './record-context.ts';

const SHOWN = 10;

export const OPEN_INCIDENT_SQL = inArray(incidents.state, [...OPEN_INCIDENT_STATES]);
/** Leaves out linked incidents, which are handled through their parent. */
export const OPEN_UNLINKED_INCIDENT_SQL = and(OPEN_INCIDENT_SQL, isNull(incidents.parentId));
export const ENDED_INCIDENT_SQL = not(OPEN_INCIDENT_SQL);

export interface IncidentMatches {
  shown: Incident[];
  total: number;
}

export async function requireIncident({ store }: Pick<RecordContext, 'store'>, id: string): Promise<Incident> {
  const incident = await store.query((db) => findIncident(db, id));
  if (!incident) throw new Refusal('not_found', recordMessages.noIncident(id));
  return incident;
}

export const URGENT_FIRST = [desc(eq(incidents.severity, 'critical')), desc(eq(incidents.severity, 'warning'))];

export function queryIncidents(
  { store }: Pick<RecordContext, 'store'>,
  where: SQL | undefined,
  order = URGENT_FIRST,
  limit = SHOWN,
): Promise<IncidentMatches> {
  return store.query(async (db) => ({
    shown: await db
      .select()
      .from(incidents)
      .where(where)
      .orderBy(...order, desc(incidents.number))
      .limit(limit),
    total: await db.$count(incidents, where),
  }));
}

const workload = sql`${incidents.subject} ->> 'name'`;
const label = (name: string): SQL => sql`${incidents.labels} ->> ${name}::text`;
export const WORKLOAD_NAME_SQL = sql<string | null>`coalesce(${workload}, ${label('service')})`;
export const ALERT_NAME_SQL = sql<string | null>`${incidents.labels} ->> 'alertname'`;

/** Matches the workload, service or alert name exactly, because a command must not act on a near match. */
export function buildIncidentNameFilter(name: string): SQL {
  const names = [workload, sql`${incidents.namespace} || '/' || (${workload})`, label('service'), label('alertname')];
  const lowered = names.map((one) => sql`lower(${one})`);
  return sql`${name}::text in (${sql.join(lowered, sql`, `)})`;
}

/** How many of the terms its title, names and cause hold. Hyphens are left out, so that OOMKilled finds oom-killed. */
function countMatchingTerms(terms: string[]): SQL {
  const { title, namespace, team, fault } = incidents;
  const parts = [title, namespace, team, fault, workload, label('service'), label('alertname')];
  const text = sql`replace(lower(concat_ws(' ', ${sql.join(parts, sql`, `)})), '-', '')`;
  const hits = terms.map((term) => sql`(strpos(${text}, ${term.replaceAll('-', '')}::text) > 0)::int`);
  return sql`(${sql.join([sql`0::int`, ...hits], sql` + `)})`;
}

/** The incidents that hold the most of the terms, if any holds one. With no terms, all of them. */
export async function findIncidentsByTerms(
  context: RecordContext,
  among: SQL | undefined,
  terms: string[],
  order?: SQL[],
  limit?: number,
): Promise<IncidentMatches> {
  if (terms.length === 0) return queryIncidents(context, among, order, limit);
  const best = sql`(select max(${countMatchingTerms(terms)}) from ${incidents} where ${among ?? sql`true`})`;
  return queryIncidents(context, and(among, sql`${countMatchingTerms(terms)} = greatest(1, ${best})`), order, limit);
}

/** Matches the incidents of a place, whichever incident the place came from. */
export function buildPlaceFilter(
  config: Config,
  { cluster, namespace, target, team, alert }: QuestionPlace,
): SQL | undefined {
  // An alert with no cluster label is about the local cluster.
  const clusters = cluster && (findClusterConfig(config, '')?.name === cluster ? [cluster, ''] : [cluster]);
  return and(
    clusters ? inArray(incidents.cluster, clusters) : undefined,
    namespace ? eq(incidents.namespace, namespace) : undefined,
    target && buildIncidentNameFilter(target.name.toLowerCase()),
    team ? eq(incidents.team, team) : undefined,
    alert ? eq(ALERT_NAME_SQL, alert) : undefined,
  );
}

/** The place's own incident, or else its open ones. A linked incident counts only where its parent is elsewhere. */
export async function findIncidentsInPlace(
  context: Pick<RecordContext, 'store' | 'config'>,
  place: QuestionPlace,
): Promise<IncidentMatches> {
  if (place.incidentId) return { shown: [await requireIncident(context, place.incidentId)], total: 1 };
  const inPlace = buildPlaceFilter(context.config, place);
  const unlinked = await queryIncidents(context, and(OPEN_UNLINKED_INCIDENT_SQL, inPlace));
  return unlinked.total > 0 ? unlinked : queryIncidents(context, and(OPEN_INCIDENT_SQL, inPlace));
}

export function toIncidentPlace({ id, cluster, namespace, subject }: Incident): QuestionPlace {
  const target = subject ? { kind: subject.kind, name: subject.name } : undefined;
  return { incidentId: id, cluster: cluster || undefined, namespace: namespace || undefined, target };
}
