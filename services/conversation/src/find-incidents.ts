// Finds the incidents that a person's message refers to.

import { OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { Refusal } from '@dod/runtime';
import { findIncident, type Incident, incidents } from '@dod/store';
import { and, desc, eq, inArray, isNull, not, type SQL, sql } from 'drizzle-orm';
import type { ChatTurn } from './chat-turn.ts';
import { messages } from './messages/replies.ts';

const SHOWN = 10;

const isOpen = inArray(incidents.state, [...OPEN_INCIDENT_STATES]);
/** Leaves out linked incidents, which are handled through their parent. */
export const OPEN_UNLINKED_INCIDENT_SQL = and(isOpen, isNull(incidents.parentId));
export const ENDED_INCIDENT_SQL = not(isOpen);

export interface IncidentMatches {
  shown: Incident[];
  total: number;
}

export async function requireIncident({ store }: ChatTurn, id: string): Promise<Incident> {
  const incident = await store.query((db) => findIncident(db, id));
  if (!incident) throw new Refusal('not_found', messages.noIncident(id));
  return incident;
}

const URGENT_FIRST = [desc(eq(incidents.severity, 'critical')), desc(eq(incidents.severity, 'warning'))];

export function queryIncidents(
  { store }: ChatTurn,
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
  turn: ChatTurn,
  among: SQL | undefined,
  terms: string[],
  order?: SQL[],
  limit?: number,
): Promise<IncidentMatches> {
  if (terms.length === 0) return queryIncidents(turn, among, order, limit);
  const best = sql`(select max(${countMatchingTerms(terms)}) from ${incidents} where ${among ?? sql`true`})`;
  return queryIncidents(turn, and(among, sql`${countMatchingTerms(terms)} = greatest(1, ${best})`), order, limit);
}

/** For a question: the incident that it names, the open ones that its words fit, or else the thread's. */
export async function findIncidentsAskedAbout(
  turn: ChatTurn,
  { incidentId, names }: { incidentId?: string | undefined; names: string[] },
): Promise<IncidentMatches> {
  const only = async (id: string): Promise<IncidentMatches> => ({ shown: [await requireIncident(turn, id)], total: 1 });
  if (incidentId) return only(incidentId);
  if (turn.threadIncidentId && names.length === 0) return only(turn.threadIncidentId);
  const found = await findIncidentsByTerms(turn, OPEN_UNLINKED_INCIDENT_SQL, names);
  const fitsTopic = found.total === 0 || found.shown.some(({ id }) => id === turn.threadIncidentId);
  return turn.threadIncidentId && fitsTopic ? only(turn.threadIncidentId) : found;
}
