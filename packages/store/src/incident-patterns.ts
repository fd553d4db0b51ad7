// Patterns are counted from the incidents when they are asked for, so an alert costs nothing more and none is stale.
import { createHash } from 'node:crypto';
import {
  type FixAttempt,
  type FixRecommendation,
  type FixTrackRecord,
  recommendFix,
  summarizeFixAttempts,
} from '@dod/policy';
import { DAY_MS } from '@dod/runtime';
import { and, desc, eq, gt, inArray, ne, type SQL, sql } from 'drizzle-orm';
import { type PastIncident, REOPENED_AFTER_RUN_SQL, readPastIncidents } from './past-incidents.ts';
import { type Incident, plans, runs } from './schema/index.ts';
import type { Db } from './transaction.ts';

/** How far back patterns and earlier fixes are counted. */
export const PATTERN_WINDOW_MS = 90 * DAY_MS;
const INCIDENTS_READ = 10;

/** The pattern id of a row of `incidents`: a hash of its group and its diagnosed cause, or else its alert name. */
export const PATTERN_ID_SQL = sql`left(md5(group_key || ' ' ||
  coalesce(regexp_replace(fault, '^.*/', ''), labels ->> 'alertname', '')), 12)`;

/** Computes the same id as the SQL above, for an incident in memory. */
export function getIncidentPatternId({ groupKey, fault, labels }: Incident): string {
  const what = fault?.split('/').at(-1) ?? labels.alertname ?? '';
  return createHash('md5').update(`${groupKey} ${what}`).digest('hex').slice(0, 12);
}

const IS_STANDALONE = sql`not summary and parent_id is null`;

/** A subquery of the incidents that are not linked to another, with how each turned out according to its history. */
export function incidentOutcomesSql(where: SQL | undefined): SQL {
  return sql`(select id, number, title, team, cluster, fault, labels, group_key, created_at, ended_at, resolution,
      story.*, resolution in ('verified', 'recovered', 'person') as solved,
      resolution in ('recovered', 'expired') and not story.taken as alone
    from incidents, lateral (
      select bool_or(to_state = 'DOD_NOTIFIED') as escalated, count(*) filter (where event = 'reopen') as reopened,
        bool_or(actor <> 'dod-agent' and from_state <> 'RESOLVED') as taken
      from history where incident_id = incidents.id) story
    where ${and(IS_STANDALONE, where)}) stories`;
}

export type IncidentPatternStats = {
  occurrences: number;
  ended: number;
  endedAlone: number;
  successRate: number | null;
  meanSecondsToResolve: number | null;
  escalationRate: number;
};

/** Aggregates the rows of `incidentOutcomesSql`. */
export const PATTERN_STATS_SQL = sql`count(*)::int as occurrences, count(ended_at)::int as ended,
  count(*) filter (where alone)::int as "endedAlone", avg(solved::int)::float as "successRate",
  avg(extract(epoch from ended_at - created_at)) filter (where solved)::float as "meanSecondsToResolve",
  coalesce(avg(escalated::int), 0)::float as "escalationRate"`;

/** The runs of fixes for these faults, the latest first. Where no fault was found, the pattern's signature stands for it. */
export function listFixAttempts(
  db: Db,
  faults: string[],
  now: Date,
): Promise<(FixAttempt & { fault: string | null })[]> {
  const fault = sql<
    string | null
  >`coalesce(${plans.fault}, (select ${PATTERN_ID_SQL} from incidents where incidents.id = ${plans.incidentId}))`;
  return db
    .select({ fault, fix: plans, worked: sql<boolean>`${runs.status} = 'verified' and not ${REOPENED_AFTER_RUN_SQL}` })
    .from(plans)
    .innerJoin(runs, eq(runs.planId, plans.id))
    .where(
      and(
        sql`${fault} = any(${sql.param(faults)})`,
        ne(plans.kind, 'undo'),
        inArray(runs.status, ['verified', 'failed']),
        gt(plans.createdAt, new Date(now.getTime() - PATTERN_WINDOW_MS)),
      ),
    )
    .orderBy(desc(runs.startedAt));
}

export interface IncidentPattern extends IncidentPatternStats {
  id: string;
  /** The latest few, the latest first. */
  incidents: PastIncident[];
  fixes: FixTrackRecord[];
  recommendation: FixRecommendation | undefined;
}

interface PatternQuery {
  now: Date;
  since?: Date;
  /** A condition on `incidents`. */
  where?: SQL | undefined;
  leastOccurrences: number;
  limit: number;
}

/** The most frequent first. They are chosen before any history is read, since most incidents are in none of them. */
export async function readIncidentPatterns(
  db: Db,
  query: PatternQuery,
): Promise<{ items: IncidentPattern[]; total: number }> {
  const { now, since = new Date(now.getTime() - PATTERN_WINDOW_MS), where, leastOccurrences, limit } = query;
  const { rows } = await db.execute<
    IncidentPatternStats & { id: string; ids: string[]; faults: string[]; total: number }
  >(sql`
    with chosen as (select array_agg(id) as members, count(*) over ()::int as total
      from incidents where ${and(IS_STANDALONE, sql`created_at >= ${since}`, where)}
      group by ${PATTERN_ID_SQL} having count(*) >= ${leastOccurrences} order by count(*) desc, max(number) desc limit ${limit})
    select ${PATTERN_ID_SQL} as id, ${PATTERN_STATS_SQL}, (select max(total) from chosen) as total,
      (array_agg(id order by number desc))[1:${INCIDENTS_READ}] as ids, array_agg(distinct coalesce(fault, ${PATTERN_ID_SQL})) as faults
    from ${incidentOutcomesSql(sql`id in (select unnest(members) from chosen)`)}
    group by 1 order by occurrences desc, max(number) desc`);
  const past = await readPastIncidents(
    db,
    rows.flatMap(({ ids }) => ids),
  );
  const byId = new Map(past.map((one) => [one.id, one]));
  const attempts = await listFixAttempts(
    db,
    rows.flatMap(({ faults }) => faults),
    now,
  );
  const items = rows.map(({ ids, faults, total: _total, ...figures }) => {
    const incidents = ids.flatMap((id) => byId.get(id) ?? []);
    const fixes = [...summarizeFixAttempts(attempts.filter(({ fault }) => faults.includes(fault ?? ''))).values()];
    const [manualFix] = incidents.flatMap(({ actualResolution, closingNote }) => actualResolution ?? closingNote ?? []);
    return { ...figures, incidents, fixes, recommendation: recommendFix({ ...figures, fixes, manualFix }) };
  });
  return { items, total: rows[0]?.total ?? 0 };
}
