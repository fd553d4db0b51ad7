// Patterns are counted from the incidents when they are asked for, so an alert costs nothing more and none is stale.
import { createHash } from 'node:crypto';
import { type Attempt, type FixRecord, type Recommendation, recommend, recordsOf } from '@dod/policy';
import { DAY } from '@dod/runtime';
import { and, desc, eq, gt, inArray, ne, type SQL, sql } from 'drizzle-orm';
import { type PastIncident, RELAPSED, readPast } from './past.ts';
import { type Incident, plans, runs } from './schema/index.ts';
import type { Db } from './transaction.ts';

/** How long experience counts for. */
export const REMEMBERED = 90 * DAY;
const INCIDENTS_READ = 10;

/** Of a row of `incidents`: the workload and the diagnosed cause, or without a cause, the alert. */
export const SIGNATURE = sql`left(md5(group_key || ' ' ||
  coalesce(regexp_replace(fault, '^.*/', ''), labels ->> 'alertname', '')), 12)`;

/** `SIGNATURE`, of an incident in hand. */
export function signatureOf({ groupKey, fault, labels }: Incident): string {
  const what = fault?.split('/').at(-1) ?? labels.alertname ?? '';
  return createHash('md5').update(`${groupKey} ${what}`).digest('hex').slice(0, 12);
}

const SPEAKS = sql`not summary and parent_id is null`;

/** Every incident that speaks for itself, with what its history says of it. */
export function incidentStories(where: SQL | undefined): SQL {
  return sql`(select id, number, title, team, cluster, fault, labels, group_key, created_at, ended_at, resolution,
      story.*, resolution in ('verified', 'recovered', 'person') as solved,
      resolution in ('recovered', 'expired') and not story.taken as alone
    from incidents, lateral (
      select bool_or(to_state = 'DOD_NOTIFIED') as escalated, count(*) filter (where event = 'reopen') as reopened,
        bool_or(actor <> 'dod-agent' and from_state <> 'RESOLVED') as taken
      from history where incident_id = incidents.id) story
    where ${and(SPEAKS, where)}) stories`;
}

export type PatternFigures = {
  occurrences: number;
  ended: number;
  endedAlone: number;
  successRate: number | null;
  meanSecondsToResolve: number | null;
  escalationRate: number;
};

/** Over rows of `incidentStories`. */
export const PATTERN_FIGURES = sql`count(*)::int as occurrences, count(ended_at)::int as ended,
  count(*) filter (where alone)::int as "endedAlone", avg(solved::int)::float as "successRate",
  avg(extract(epoch from ended_at - created_at)) filter (where solved)::float as "meanSecondsToResolve",
  coalesce(avg(escalated::int), 0)::float as "escalationRate"`;

/** The runs of fixes for these faults, the latest first. Where no fault was found, the pattern's signature stands for it. */
export function attemptsAt(db: Db, faults: string[], now: Date): Promise<(Attempt & { fault: string | null })[]> {
  const fault = sql<
    string | null
  >`coalesce(${plans.fault}, (select ${SIGNATURE} from incidents where incidents.id = ${plans.incidentId}))`;
  return db
    .select({ fault, fix: plans, worked: sql<boolean>`${runs.status} = 'verified' and not ${RELAPSED}` })
    .from(plans)
    .innerJoin(runs, eq(runs.planId, plans.id))
    .where(
      and(
        sql`${fault} = any(${sql.param(faults)})`,
        ne(plans.kind, 'undo'),
        inArray(runs.status, ['verified', 'failed']),
        gt(plans.createdAt, new Date(now.getTime() - REMEMBERED)),
      ),
    )
    .orderBy(desc(runs.startedAt));
}

export interface Pattern extends PatternFigures {
  id: string;
  /** The latest few, the latest first. */
  incidents: PastIncident[];
  fixes: FixRecord[];
  recommendation: Recommendation | undefined;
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
export async function readPatterns(db: Db, query: PatternQuery): Promise<{ items: Pattern[]; total: number }> {
  const { now, since = new Date(now.getTime() - REMEMBERED), where, leastOccurrences, limit } = query;
  const { rows } = await db.execute<
    PatternFigures & { id: string; ids: string[]; faults: string[]; total: number }
  >(sql`
    with chosen as (select array_agg(id) as members, count(*) over ()::int as total
      from incidents where ${and(SPEAKS, sql`created_at >= ${since}`, where)}
      group by ${SIGNATURE} having count(*) >= ${leastOccurrences} order by count(*) desc, max(number) desc limit ${limit})
    select ${SIGNATURE} as id, ${PATTERN_FIGURES}, (select max(total) from chosen) as total,
      (array_agg(id order by number desc))[1:${INCIDENTS_READ}] as ids, array_agg(distinct coalesce(fault, ${SIGNATURE})) as faults
    from ${incidentStories(sql`id in (select unnest(members) from chosen)`)}
    group by 1 order by occurrences desc, max(number) desc`);
  const past = await readPast(
    db,
    rows.flatMap(({ ids }) => ids),
  );
  const byId = new Map(past.map((one) => [one.id, one]));
  const attempts = await attemptsAt(
    db,
    rows.flatMap(({ faults }) => faults),
    now,
  );
  const items = rows.map(({ ids, faults, total: _total, ...figures }) => {
    const incidents = ids.flatMap((id) => byId.get(id) ?? []);
    const fixes = [...recordsOf(attempts.filter(({ fault }) => faults.includes(fault ?? ''))).values()];
    const [manualFix] = incidents.flatMap(({ actualResolution, closingNote }) => actualResolution ?? closingNote ?? []);
    return { ...figures, incidents, fixes, recommendation: recommend({ ...figures, fixes, manualFix }) };
  });
  return { items, total: rows[0]?.total ?? 0 };
}
