// The figures come from the views that Grafana reads, so the two cannot disagree.
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@dod/runtime';
import type { Db } from '@dod/store';
import { type SQL, sql } from 'drizzle-orm';
import type { ActivityTotals, FiguresMeasurement } from '../schemas/figures.ts';

const STEPS = [MINUTE_MS, 5 * MINUTE_MS, 15 * MINUTE_MS, HOUR_MS, 6 * HOUR_MS, DAY_MS, 7 * DAY_MS];
const MAX_STEPS = 60;
const MAX_CAUSES = 8;

/** Each row is that of one step, of one cause, or of the whole window. */
type Group = {
  step: number | null;
  cause: string | null;
  whole: boolean;
  incidents: number;
  alerts: number;
  separate: number;
} & Record<keyof FiguresMeasurement['figures'], number | null>;
type Spending = { step: number | null; modelTokens: number; modelCost: number };

function toActivity(group: Group | undefined, spending: Spending | undefined): ActivityTotals {
  return {
    alerts: group?.alerts ?? 0,
    incidents: group?.incidents ?? 0,
    noiseReduction: group?.alerts ? Math.max(0, 1 - group.separate / group.alerts) : null,
    meanSecondsToResolve: group?.meanSecondsToResolve ?? null,
    modelTokens: spending?.modelTokens ?? 0,
    modelCost: spending?.modelCost ?? 0,
  };
}

export async function measureFigures(db: Db, until: Date, windowMs: number): Promise<FiguresMeasurement> {
  const since = new Date(until.getTime() - windowMs);
  const stepMs = STEPS.find((step) => windowMs / step <= MAX_STEPS) ?? 30 * DAY_MS;
  const stepIndex = (time: SQL): SQL => sql`floor(date_part('epoch', ${time}) * 1000 / ${stepMs})::int`;

  // Compiling this query would take Postgres longer than running it.
  await db.execute(sql`set local jit = off`);
  const { rows: groups } = await db.execute<Group>(sql`
    select step, cause, grouping(step, cause) = 3 as whole, count(*)::int as incidents,
      coalesce(sum(alert_count), 0)::float as alerts, count(*) filter (where parent_id is null)::int as separate,
      avg(solved::int)::float as "successRate", avg(seconds_to_resolve) as "meanSecondsToResolve",
      avg(escalated::int)::float as "escalationRate", avg(misjudged::int)::float as "misjudgementRate",
      avg(automated::int)::float as "automationRate"
    from (select *, ${stepIndex(sql`created_at`)} as step from reporting.incidents where created_at >= ${since}) opened
    group by grouping sets ((step), (cause), ())`);
  const { rows: spending } = await db.execute<Spending>(sql`
    select step, sum(input_tokens + output_tokens + cache_read_tokens + cache_write_tokens)::float as "modelTokens", sum(cost) as "modelCost"
    from (select *, ${stepIndex(sql`at`)} as step from reporting.model_calls where at >= ${since}) calls
    group by rollup (step)`);

  const whole = groups.find((group) => group.whole);
  const findStep = <Row extends { step: number | null }>(rows: Row[], step: number | null): Row | undefined =>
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
    totals: toActivity(whole, findStep(spending, null)),
    series: steps.map((step) => ({
      at: new Date(step * stepMs),
      ...toActivity(findStep(groups, step), findStep(spending, step)),
    })),
    topCauses: groups
      .flatMap(({ cause, incidents }) => (cause === null ? [] : { cause, count: incidents }))
      .sort((one, other) => other.count - one.count || one.cause.localeCompare(other.cause))
      .slice(0, MAX_CAUSES),
  };
}
