import { expressionIn, type Labels, labelOf } from '@dod/alerts';
import { connectPrometheus, type Series } from '@dod/cluster';
import { findCluster, prometheusOf } from '@dod/config';
import { isOpen } from '@dod/lifecycle';
import { DAY, HOUR, MINUTE, messageOf, SECOND, timeLimit } from '@dod/runtime';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { plotOf } from '../plot.ts';
import { byIncidentId, labels, time } from '../shapes/values.ts';
import { listAlerts } from './alerts.ts';
import { readIncident } from './incident-detail.ts';

const MOST_ALERTS = 100;
const MOST_SERIES = 10;
const TIMEOUT_MS = 5 * SECOND;

export const metric = z.object({
  status: z.enum(['ok', 'no_expression', 'no_prometheus', 'failed']),
  error: z.string().nullable().describe('Why it failed'),
  expression: z.string().nullable().describe("The alert's rule"),
  threshold: z.number().nullable().describe('What the rule compares with. The series are then its other side'),
  from: time,
  to: time,
  series: z.array(z.object({ labels, points: z.array(z.object({ at: time, value: z.number() })) })),
});

/** An alert has the labels of its series, except the metric's name and any that its rule overwrote. */
function ownSeries(all: Series[], alerts: Labels[]): Series[] {
  const own = all.filter((series) =>
    alerts.some((alert) =>
      Object.entries(series.labels).every(([name, value]) => ['', value].includes(labelOf(alert, name))),
    ),
  );
  return own.length > 0 ? own : all;
}

function drawn({ labels, samples }: Series): z.infer<typeof metric>['series'][number] {
  const points = samples.map(([at, value]) => ({ at: new Date(at * SECOND), value: Number(value) }));
  return { labels, points: points.filter(({ value }) => Number.isFinite(value)) };
}

export const metricRoutes = [
  route(
    {
      method: 'get',
      path: '/incidents/:id/metric',
      name: 'getMetric',
      summary: "The alert's own expression around the time of the incident, from the configured Prometheus",
      role: 'viewer',
      params: byIncidentId,
      result: metric,
    },
    async ({ params: { id } }, { config, store, clock, redact }) => {
      const incident = await store.query((db) => readIncident(db, id));
      const { items } = await store.query((db) => listAlerts(db, { incidentId: id, limit: MOST_ALERTS }));
      const opening = items.filter(({ name }) => name === labelOf(incident.labels, 'alertname'));
      const expression = [...opening, ...items].map(({ url }) => expressionIn(url)).find(Boolean) ?? null;

      const ended = isOpen(incident.state) ? Infinity : incident.stateSince.getTime() + 30 * MINUTE;
      const opened = incident.createdAt.getTime();
      const [from, to] = [new Date(opened - HOUR), new Date(Math.min(clock().getTime(), ended, opened + DAY))];
      const empty = { error: null, expression, threshold: null, from, to, series: [] };
      if (!expression) return { ...empty, status: 'no_expression' as const };
      const prometheus = prometheusOf(config, findCluster(config, incident.cluster));
      if (!prometheus) return { ...empty, status: 'no_prometheus' as const };

      const { query, threshold } = plotOf(expression, Math.floor(+from / SECOND), Math.ceil(+to / SECOND));
      try {
        const all = (await connectPrometheus(prometheus, redact)(query, timeLimit(TIMEOUT_MS))) ?? [];
        const series = ownSeries(
          all,
          items.map((alert) => alert.labels),
        );
        return { ...empty, status: 'ok' as const, threshold, series: series.slice(0, MOST_SERIES).map(drawn) };
      } catch (error) {
        return { ...empty, status: 'failed' as const, error: `Prometheus could not be queried: ${messageOf(error)}` };
      }
    },
  ),
];
