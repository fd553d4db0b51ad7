import { extractPromqlFromLink, getLabelValue, type Labels } from '@dod/alerts';
import { findClusterConfig, findPrometheusConfig } from '@dod/config';
import { isOpenState } from '@dod/lifecycle';
import { connectPrometheus, type RawMetricSeries } from '@dod/metrics';
import { DAY_MS, errorMessage, HOUR_MS, MINUTE_MS, SECOND_MS, timeoutSignal } from '@dod/runtime';
import * as z from 'zod';
import { buildChartQuery } from '../alert-chart-query.ts';
import { defineRoute } from '../http/route.ts';
import { incidentIdParamsSchema, labelsSchema, timeSchema } from '../schemas/common.ts';
import { listAlerts } from './alerts.ts';
import { requireIncident } from './read-incident-detail.ts';

const MAX_ALERTS = 100;
const MAX_SERIES = 10;
const TIMEOUT_MS = 5 * SECOND_MS;

export const incidentMetricChartSchema = z.object({
  status: z.enum(['ok', 'no_expression', 'no_prometheus', 'failed']),
  error: z.string().nullable().describe('Why it failed'),
  expression: z.string().nullable().describe("The alert's rule"),
  threshold: z.number().nullable().describe('What the rule compares with. The series are then its other side'),
  from: timeSchema,
  to: timeSchema,
  series: z.array(z.object({ labels: labelsSchema, points: z.array(z.object({ at: timeSchema, value: z.number() })) })),
});

/** An alert has the labels of its series, except the metric's name and any that its rule overwrote. */
function filterSeriesByAlerts(all: RawMetricSeries[], alerts: Labels[]): RawMetricSeries[] {
  const own = all.filter((series) =>
    alerts.some((alert) =>
      Object.entries(series.labels).every(([name, value]) => ['', value].includes(getLabelValue(alert, name))),
    ),
  );
  return own.length > 0 ? own : all;
}

function toChartSeries({
  labels,
  samples,
}: RawMetricSeries): z.infer<typeof incidentMetricChartSchema>['series'][number] {
  const points = samples.map(([at, value]) => ({ at: new Date(at * SECOND_MS), value: Number(value) }));
  return { labels, points: points.filter(({ value }) => Number.isFinite(value)) };
}

export const incidentMetricRoutes = [
  defineRoute('get', '/incidents/:id/metric', {
    name: 'getMetric',
    summary: "The alert's own expression around the time of the incident, from the configured Prometheus",
    role: 'viewer',
    params: incidentIdParamsSchema,
    result: incidentMetricChartSchema,
    async handle({ params: { id } }, { config, store, clock, redact }) {
      const incident = await store.query((db) => requireIncident(db, id));
      const { items } = await store.query((db) => listAlerts(db, { incidentId: id, limit: MAX_ALERTS }));
      const opening = items.filter(({ name }) => name === getLabelValue(incident.labels, 'alertname'));
      const expression = [...opening, ...items].map(({ url }) => extractPromqlFromLink(url)).find(Boolean) ?? null;

      const ended = isOpenState(incident.state) ? Infinity : incident.stateSince.getTime() + 30 * MINUTE_MS;
      const opened = incident.createdAt.getTime();
      const [from, to] = [new Date(opened - HOUR_MS), new Date(Math.min(clock().getTime(), ended, opened + DAY_MS))];
      const empty = { error: null, expression, threshold: null, from, to, series: [] };
      if (!expression) return { ...empty, status: 'no_expression' as const };
      const prometheus = findPrometheusConfig(config, findClusterConfig(config, incident.cluster));
      if (!prometheus) return { ...empty, status: 'no_prometheus' as const };

      const { query, threshold } = buildChartQuery(
        expression,
        Math.floor(+from / SECOND_MS),
        Math.ceil(+to / SECOND_MS),
      );
      try {
        const all = (await connectPrometheus(prometheus, redact).query(query, timeoutSignal(TIMEOUT_MS))) ?? [];
        const series = filterSeriesByAlerts(
          all,
          items.map((alert) => alert.labels),
        );
        return { ...empty, status: 'ok' as const, threshold, series: series.slice(0, MAX_SERIES).map(toChartSeries) };
      } catch (error) {
        return {
          ...empty,
          status: 'failed' as const,
          error: `Prometheus could not be queried: ${errorMessage(error)}`,
        };
      }
    },
  }),
];
