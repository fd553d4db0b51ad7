import type { Finding } from '@dod/investigation';
import type { IncidentQuery } from '@dod/lifecycle';
import { buildSimilarityProfile, SIMILARITY_THRESHOLD, scoreSimilarity } from '@dod/policy';
import { type SQL, sql } from 'drizzle-orm';
import { findIncident, findLatestDiagnosis } from './incident-lookups.ts';
import {
  getIncidentTraits,
  type IncidentTraitFields,
  type PastIncident,
  queryPastIncidents,
  readIncidentTraits,
  readPastIncidents,
} from './past-incidents.ts';
import type { Db } from './transaction.ts';

/** For each thing that an incident may share with others, this many of the latest are compared. */
const MAX_COMPARED = 25;
/** The same alert on another workload, or another alert on the same one. */
const RELATED = 0.4;

export interface SimilarIncident extends PastIncident {
  /** From 0 to 1. */
  similarity: number;
}

interface SimilarityQuery {
  incident: IncidentTraitFields;
  /** The leading finding of its diagnosis. */
  finding?: Pick<Finding, 'cause' | 'rootCause' | 'confidence'> | undefined;
}

/** Each has an index over the incidents that have ended. */
const SHARED: [expression: SQL, of: (wanted: SimilarityQuery) => string | undefined][] = [
  [sql`group_key`, ({ incident }) => incident.groupKey],
  [sql`subject ->> 'name'`, ({ incident }) => incident.subject?.name],
  [sql`labels ->> 'alertname'`, ({ incident }) => incident.labels.alertname],
  [sql`regexp_replace(fault, '^.*/', '')`, ({ finding }) => finding?.cause],
];

async function findCandidates(db: Db, all: SimilarityQuery[]): Promise<string[][]> {
  const searches = SHARED.map(
    ([expression, of], way) => sql`
      select ${way}::int as way, wanted.key, array(select id from incidents
        where left(${expression}, 200) = left(wanted.key, 200) and ended_at is not null and not summary
        order by number desc limit ${MAX_COMPARED}) as ids
      from unnest(${sql.param([...new Set(all.flatMap((one) => of(one) ?? []))])}::text[]) wanted(key)`,
  );
  const { rows } = await db.execute<{ way: number; key: string; ids: string[] }>(sql.join(searches, sql` union all `));
  const found = new Map(rows.map(({ way, key, ids }) => [`${way} ${key}`, ids]));
  return all.map((one) => [...new Set(SHARED.flatMap(([, of], way) => found.get(`${way} ${of(one)}`) ?? []))]);
}

/**
 * For each incident, the ended ones that are like it. The most alike come first, and among equals those that were
 * fixed, then the latest. Any number of incidents take three statements, so a storm should pass its whole batch.
 */
export async function findSimilarIncidents(
  db: Db,
  all: SimilarityQuery[],
  { limit = 3, least = SIMILARITY_THRESHOLD }: { limit?: number; least?: number } = {},
): Promise<SimilarIncident[][]> {
  const candidates = await findCandidates(db, all);
  const records = await readIncidentTraits(db, [...new Set(candidates.flat())]);
  const known = new Map(
    records.map((record) => [record.id, { record, profile: buildSimilarityProfile(record.traits) }]),
  );
  const ranked = all.map(({ incident, finding }, index) => {
    const others = (candidates[index] ?? []).flatMap((id) => (id === incident.id ? [] : (known.get(id) ?? [])));
    if (others.length === 0) return [];
    const own = buildSimilarityProfile(getIncidentTraits(incident, finding));
    return others
      .map(({ record, profile }) => ({ record, score: scoreSimilarity(own, profile) }))
      .filter(({ score }) => score >= least)
      .sort(
        (a, b) =>
          b.score - a.score ||
          Number(b.record.isSolved) - Number(a.record.isSolved) ||
          b.record.number - a.record.number,
      )
      .slice(0, limit);
  });
  const chosen = await readPastIncidents(db, [...new Set(ranked.flat().map(({ record }) => record.id))]);
  const whole = new Map(chosen.map((past) => [past.id, past]));
  return ranked.map((some) =>
    some.flatMap(({ record, score }) => {
      const past = whole.get(record.id);
      return past ? { ...past, similarity: score } : [];
    }),
  );
}

/** Like `findSimilarIncidents`, for one stored incident. */
export async function findSimilarToIncident(
  db: Db,
  id: string,
  options?: Parameters<typeof findSimilarIncidents>[2],
): Promise<SimilarIncident[]> {
  const incident = await findIncident(db, id);
  if (!incident) return [];
  const finding = (await findLatestDiagnosis(db, id))?.findings[0];
  return (await findSimilarIncidents(db, [{ incident, finding }], options)).flat();
}

/** With `like`: the similar incidents, then those that hold the words, then those that are only related. */
export async function searchIncidents(db: Db, query: IncidentQuery): Promise<PastIncident[]> {
  const { like, words = [], limit } = query;
  if (!like) return queryPastIncidents(db, query);
  const alike = await findSimilarToIncident(db, like.id, { limit, least: RELATED });
  const worded = words.length > 0 ? await queryPastIncidents(db, query) : [];
  const all = [...alike.filter((one) => one.similarity >= SIMILARITY_THRESHOLD), ...worded, ...alike];
  return [...new Map(all.map((one) => [one.id, one])).values()].filter(({ id }) => id !== like.id).slice(0, limit);
}
