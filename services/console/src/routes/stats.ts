import { INCIDENT_STATES, type IncidentState, incidentStateSchema, isOpenState } from '@dod/lifecycle';
import { DAY_MS } from '@dod/runtime';
import { type Db, deliveries, incidents, notifications, sumModelUsage } from '@dod/store';
import { count, eq, not } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute, type RouteDependencies } from '../http/route.ts';
import { figuresMeasurementSchema, figuresWindowQuerySchema } from '../schemas/figures.ts';
import { modelUsageSchema } from '../schemas/model-usage.ts';
import { countAlerts } from './alerts.ts';

export const statsSchema = z.object({
  incidents: z.object({ total: z.int(), open: z.int(), byState: z.record(incidentStateSchema, z.int()) }),
  firingAlerts: z.int(),
  ...figuresMeasurementSchema.pick({ window: true, figures: true }).shape,
  models: z.object({
    window: modelUsageSchema,
    lastDay: modelUsageSchema.describe('What counts against the daily budget'),
    dailyBudget: z.object({ tokens: z.int(), cost: z.number().nullable() }),
  }),
  backlog: z.int().describe('Messages that are waiting or being handled'),
  deadLetters: z.int(),
  undeliveredNotifications: z.object({ owed: z.int(), failed: z.int() }),
});
type Stats = z.infer<typeof statsSchema>;

async function countIncidents(db: Db): Promise<Stats['incidents']> {
  const rows = await db.select({ state: incidents.state, count: count() }).from(incidents).groupBy(incidents.state);
  const byState = Object.fromEntries(INCIDENT_STATES.map((one) => [one, 0])) as Record<IncidentState, number>;
  for (const row of rows) byState[row.state] = row.count;
  const sum = (states: readonly IncidentState[]): number => states.reduce((total, one) => total + byState[one], 0);
  return { total: sum(INCIDENT_STATES), open: sum(INCIDENT_STATES.filter(isOpenState)), byState };
}

async function countUndelivered(db: Db): Promise<Stats['undeliveredNotifications']> {
  const unrouted = await db.$count(notifications, not(notifications.routed));
  return {
    owed: unrouted + (await db.$count(deliveries, eq(deliveries.status, 'owed'))),
    failed: await db.$count(deliveries, eq(deliveries.status, 'failed')),
  };
}

/** Reads the counts of /stats. Its figures come from the cache instead. */
export async function readStatsCounts(
  { config, store, bus, clock }: RouteDependencies,
  windowMs: number,
): Promise<Omit<Stats, 'window' | 'figures'>> {
  const readUsage = (ms: number): ReturnType<typeof sumModelUsage> =>
    store.query((db) => sumModelUsage(db, { since: new Date(clock().getTime() - ms) }));
  const [counted, firingAlerts, undeliveredNotifications, window, lastDay, backlog, dead] = await Promise.all([
    store.query(countIncidents),
    store.query((db) => countAlerts(db, { status: ['firing'] })),
    store.query(countUndelivered),
    readUsage(windowMs),
    readUsage(DAY_MS),
    bus.backlog(),
    bus.deadLetters(0),
  ]);
  const { tokens_per_day: tokens, cost_per_day: cost = null } = config.models.budgets;
  const models = { window, lastDay, dailyBudget: { tokens, cost } };
  return { incidents: counted, firingAlerts, models, undeliveredNotifications, backlog, deadLetters: dead.total };
}

export const statsRoutes = [
  defineRoute('get', '/stats', {
    name: 'getStats',
    summary: 'Counts, the service figures against their targets, and the health of the pipeline',
    role: 'viewer',
    query: figuresWindowQuerySchema,
    result: statsSchema,
    async handle({ query }, call) {
      const [counts, { window, figures }] = await Promise.all([
        readStatsCounts(call, query.window),
        call.getFigures(query.window),
      ]);
      return { ...counts, window, figures };
    },
  }),
];
