import { duration } from '@dod/config';
import { isOpen, STATES, type State, state } from '@dod/lifecycle';
import { DAY } from '@dod/runtime';
import { alerts, type Db, deliveries, incidents, modelUsage, notifications } from '@dod/store';
import { count, eq, not, sql } from 'drizzle-orm';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { modelUsage as usage } from '../shapes/model-usage.ts';
import { time } from '../shapes/values.ts';

const figure = (meaning: string): z.ZodType<{ value: number | null; target: number; better: 'higher' | 'lower' }> =>
  z
    .object({
      value: z.number().nullable().describe('Null while there is nothing to measure'),
      target: z.number(),
      better: z.enum(['higher', 'lower']),
    })
    .describe(meaning);

const figures = z.object({
  successRate: figure('The share of incidents that were resolved, other than by expiry'),
  meanSecondsToResolve: figure('From the opening of those incidents to their last resolution'),
  escalationRate: figure('The share that went to whoever is on duty'),
  misjudgementRate: figure('Of the incidents with feedback, the share that someone called incorrect'),
  automationRate: figure('The share that were resolved with no act of a person'),
});

const stats = z.object({
  incidents: z.object({ total: z.int(), open: z.int(), byState: z.record(state, z.int()) }),
  firingAlerts: z.int(),
  window: z.object({ since: time, incidents: z.int() }).describe('The incidents that the figures cover'),
  figures,
  models: z.object({
    window: usage,
    lastDay: usage.describe('What counts against the daily budget'),
    dailyBudget: z.object({ tokens: z.int(), cost: z.number().nullable() }),
  }),
  backlog: z.int().describe('Messages that are waiting or being handled'),
  deadLetters: z.int(),
  undeliveredNotifications: z.object({ owed: z.int(), failed: z.int() }),
});
type Stats = z.infer<typeof stats>;

async function countIncidents(db: Db): Promise<Stats['incidents']> {
  const rows = await db.select({ state: incidents.state, count: count() }).from(incidents).groupBy(incidents.state);
  const byState = Object.fromEntries(STATES.map((one) => [one, 0])) as Record<State, number>;
  for (const row of rows) byState[row.state] = row.count;
  const sum = (states: readonly State[]): number => states.reduce((total, one) => total + byState[one], 0);
  return { total: sum(STATES), open: sum(STATES.filter(isOpen)), byState };
}

async function measure(db: Db, since: Date): Promise<Pick<Stats, 'window' | 'figures'>> {
  const { rows } = await db.execute<Record<keyof Stats['figures'] | 'incidents', number | null>>(sql`
    select count(*)::int as incidents,
      avg(solved::int)::float as "successRate",
      avg(extract(epoch from resolved_at - created_at)) filter (where solved)::float as "meanSecondsToResolve",
      avg(escalated::int)::float as "escalationRate",
      avg(misjudged::int)::float as "misjudgementRate",
      avg((solved and not by_hand)::int)::float as "automationRate"
    from incidents,
      lateral (
        select max(at) filter (where to_state = 'RESOLVED' and from_state <> 'RESOLVED') as resolved_at,
          bool_or(to_state = 'DOD_NOTIFIED') as escalated,
          bool_or(actor <> 'dod-agent' and from_state <> 'RESOLVED') as by_hand
        from history where incident_id = incidents.id) story,
      lateral (select bool_or(verdict = 'incorrect') as misjudged from feedback where incident_id = incidents.id) said,
      lateral (select state in ('RESOLVED', 'CLOSED') and resolved_at is not null and resolution <> 'expired' as solved) ended
    where created_at >= ${since} and not summary`);
  const against = (
    name: keyof Stats['figures'],
    better: 'higher' | 'lower',
    target: number,
  ): Stats['figures'][typeof name] => ({
    value: rows[0]?.[name] ?? null,
    target,
    better,
  });
  return {
    window: { since, incidents: rows[0]?.incidents ?? 0 },
    figures: {
      successRate: against('successRate', 'higher', 0.85),
      meanSecondsToResolve: against('meanSecondsToResolve', 'lower', 600),
      escalationRate: against('escalationRate', 'lower', 0.2),
      misjudgementRate: against('misjudgementRate', 'lower', 0.1),
      automationRate: against('automationRate', 'higher', 0.6),
    },
  };
}

async function countUndelivered(db: Db): Promise<Stats['undeliveredNotifications']> {
  const unrouted = await db.$count(notifications, not(notifications.routed));
  return {
    owed: unrouted + (await db.$count(deliveries, eq(deliveries.status, 'owed'))),
    failed: await db.$count(deliveries, eq(deliveries.status, 'failed')),
  };
}

export const statsRoutes = [
  route(
    {
      method: 'get',
      path: '/stats',
      name: 'getStats',
      summary: 'Counts, the service figures against their targets, and the health of the pipeline',
      role: 'viewer',
      query: z.object({ window: duration.prefault('7d').describe('The figures cover incidents opened this recently') }),
      result: stats,
    },
    async ({ query }, { store, bus, clock, config }) => ({
      ...(await store.query(async (db) => ({
        incidents: await countIncidents(db),
        firingAlerts: await db.$count(alerts, eq(alerts.status, 'firing')),
        ...(await measure(db, new Date(clock().getTime() - query.window))),
        undeliveredNotifications: await countUndelivered(db),
        models: {
          window: await modelUsage(db, { since: new Date(clock().getTime() - query.window) }),
          lastDay: await modelUsage(db, { since: new Date(clock().getTime() - DAY) }),
          dailyBudget: {
            tokens: config.models.budgets.tokens_per_day,
            cost: config.models.budgets.cost_per_day ?? null,
          },
        },
      }))),
      backlog: await bus.backlog(),
      deadLetters: (await bus.deadLetters(0)).total,
    }),
  ),
];
