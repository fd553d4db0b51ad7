// Which incidents a person means.

import { OPEN_STATES } from '@dod/lifecycle';
import { Refusal } from '@dod/runtime';
import { findIncident, type Incident, incidents } from '@dod/store';
import { and, desc, eq, inArray, isNull, not, type SQL, sql } from 'drizzle-orm';
import { messages } from './messages/replies.ts';
import type { Turn } from './turn.ts';

const SHOWN = 10;

const isOpen = inArray(incidents.state, [...OPEN_STATES]);
/** A linked incident is spoken for by its parent. */
export const OPEN = and(isOpen, isNull(incidents.parentId));
export const ENDED = not(isOpen);

export interface Found {
  shown: Incident[];
  total: number;
}

export async function incidentNamed({ store }: Turn, id: string): Promise<Incident> {
  const incident = await store.query((db) => findIncident(db, id));
  if (!incident) throw new Refusal('not_found', messages.noIncident(id));
  return incident;
}

const URGENT_FIRST = [desc(eq(incidents.severity, 'critical')), desc(eq(incidents.severity, 'warning'))];

export function find({ store }: Turn, where: SQL | undefined, order = URGENT_FIRST, limit = SHOWN): Promise<Found> {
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

/** Exactly its workload, its service or its alert: a command must not act on a likeness. */
export function isCalled(name: string): SQL {
  const names = [workload, sql`${incidents.namespace} || '/' || (${workload})`, label('service'), label('alertname')];
  return sql`${name}::text in (${sql.join(
    names.map((one) => sql`lower(${one})`),
    sql`, `,
  )})`;
}

/** How many of the terms its title, names and cause hold. Hyphens are left out, so that OOMKilled finds oom-killed. */
function likeness(terms: string[]): SQL {
  const parts = [
    incidents.title,
    incidents.namespace,
    incidents.team,
    incidents.fault,
    workload,
    label('service'),
    label('alertname'),
  ];
  const text = sql`replace(lower(concat_ws(' ', ${sql.join(parts, sql`, `)})), '-', '')`;
  const hits = terms.map((term) => sql`(strpos(${text}, ${term.replaceAll('-', '')}::text) > 0)::int`);
  return sql`(${sql.join([sql`0::int`, ...hits], sql` + `)})`;
}

/** The incidents that hold the most of the terms, if any holds one. With no terms, all of them. */
export async function search(
  turn: Turn,
  among: SQL | undefined,
  terms: string[],
  order?: SQL[],
  limit?: number,
): Promise<Found> {
  if (terms.length === 0) return find(turn, among, order, limit);
  const best = sql`(select max(${likeness(terms)}) from ${incidents} where ${among ?? sql`true`})`;
  return find(turn, and(among, sql`${likeness(terms)} = greatest(1, ${best})`), order, limit);
}

/** For a question: the incident that it names, the open ones that its words fit, or else the thread's. */
export async function askedAbout(
  turn: Turn,
  { incidentId, names }: { incidentId?: string | undefined; names: string[] },
): Promise<Found> {
  const only = async (id: string): Promise<Found> => ({ shown: [await incidentNamed(turn, id)], total: 1 });
  if (incidentId) return only(incidentId);
  if (turn.topic && names.length === 0) return only(turn.topic);
  const found = await search(turn, OPEN, names);
  const fitsTopic = found.total === 0 || found.shown.some(({ id }) => id === turn.topic);
  return turn.topic && fitsTopic ? only(turn.topic) : found;
}
