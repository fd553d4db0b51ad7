// The figures come from the views that Grafana reads, so the two cannot disagree.
import { DAY, HOUR, MINUTE } from '@dod/runtime';
import type { Db } from '@dod/store';
import { type SQL, sql } from 'drizzle-orm';
import type { Activity, Measurement } from '../shapes/figures.ts';

const STEPS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY];
const MOST_STEPS = 60;
const MOST_CAUSES = 8;

/** Each row is that of one step, of one cause, or of the whole window. */
type Group = {
  step: number | null;
  cause: string | null;
  whole: boolean;
  incidents: number;
  alerts: number;
  separate: number;
} & Record<keyof Measurement['figures'], number | null>;
type Spending = { step: number | null; modelTokens: number; modelCost: number };

function activityOf(group: Group | undefined, spending: Spending | undefined): Activity {
  return {
    alerts: group?.alerts ?? 0,
    incidents: group?.incidents ?? 0,
    noiseReduction: group?.alerts ? Math.max(0, 1 - group.separate / group.alerts) : null,
    meanSecondsToResolve: group?.meanSecondsToResolve ?? null,
    modelTokens: spending?.modelTokens ?? 0,
    modelCost: spending?.modelCost ?? 0,
  };
}

export async function measure(db: Db, until: Date, windowMs: number): Promise<Measurement> {
  const since = new Date(until.getTime() - windowMs);
  const stepMs = STEPS.find((step) => windowMs / step <= MOST_STEPS) ?? 30 * DAY;
  const stepOf = (time: SQL): SQL => sql`floor(date_part('epoch', ${time}) * 1000 / ${stepMs})::int`;

  // Compiling this query would take Postgres longer than running it.
  await db.execute(sql`set local jit = off`);
  const { rows: groups } = await db.execute<Group>(sql`
    select step, cause, grouping(step, cause) = 3 as whole, count(*)::int as incidents,
      coalesce(sum(alert_count), 0)::float as alerts, count(*) filter (where parent_id is null)::int as separate,
      avg(solved::int)::float as "successRate", avg(seconds_to_resolve) as "meanSecondsToResolve",
      avg(escalated::int)::float as "escalationRate", avg(misjudged::int)::float as "misjudgementRate",
      avg(automated::int)::float as "automationRate"
    from (select *, ${stepOf(sql`created_at`)} as step from reporting.incidents where created_at >= ${since}) opened
    group by grouping sets ((step), (cause), ())`);
  const { rows: spending } = await db.execute<Spending>(sql`
    select step, sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens)::float as "modelTokens", sum(cost) as "modelCost"
    from (select *, ${stepOf(sql`at`)} as step from reporting.model_calls where at >= ${since}) calls
    group by rollup (step)`);

  const whole = groups.find((group) => group.whole);
  const at = <Row extends { step: number | null }>(rows: Row[], step: number | null): Row | undefined =>
    rows.find((row) => row.step === step);
  const first = Math.floor(since.getTime() / stepMs);
  const steps = Array.from({ length: Math.floor(until.getTime() / stepMs) - first + 1 }, (_, index) => first + index);
  return {
    window: { since, until, incidents: whole?.incidents ?? 0 },
    figures: {
      successRate: { value: whole?.successRate ?? null, better: 'higher', target: 0.85 },
      meanSecondsToResolve: { value: whole?.meanSecondsToResolve ?? null, better: 'lower', target: 600 },
      escalationRate: { value: whole?.escalationRate ?? null, better: 'lower', target: 0.2 },
      misjudgementRate: { value: whole?.misjudgementRate ?? null, better: 'lower', target: 0.1 },
      automationRate: { value: whole?.automationRate ?? null, better: 'higher', target: 0.6 },
    },
    totals: activityOf(whole, at(spending, null)),
    series: steps.map((step) => ({ at: new Date(step * stepMs), ...activityOf(at(groups, step), at(spending, step)) })),
    topCauses: groups
      .flatMap(({ cause, incidents }) => (cause === null ? [] : { cause, count: incidents }))
      .sort((one, other) => other.count - one.count || one.cause.localeCompare(other.cause))
      .slice(0, MOST_CAUSES),
  };
}
