// Saves what Prometheus answered, and serves it again.
import type { Redact } from '@dod/observations';
import { Refusal, SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { recordedMetricsInvalidMessage } from './messages/read-failures.ts';
import type { MetricSources } from './metric-sources.ts';
import { redactRule, redactSeries } from './prometheus/client.ts';
import {
  type PrometheusClient,
  prometheusRuleSchema,
  type RawMetricSeries,
  seriesSchema,
  type TimeRange,
} from './prometheus/types.ts';

const recordedSchema = z.object({
  /** By query. A comment after it gives any time other than that of the recording. */
  metrics: z.record(z.string(), z.array(seriesSchema)).optional(),
  rules: z.array(prometheusRuleSchema).optional(),
  metricNames: z.array(z.string()).optional(),
});

const METRIC_KEYS = ['metrics', 'rules', 'series', 'traces', 'logs'];

function toQueryKey(expression: string, when: TimeRange | number | undefined, now: Date): string {
  if (when === undefined || when === now.getTime() / SECOND_MS) return expression;
  return `${expression} # ${typeof when === 'number' ? `at ${when}` : `from ${when.start} to ${when.end} every ${when.step}`}`;
}

/** The same sources, which now pass all that they read to `record`. */
export function recordMetricSources(
  sources: MetricSources,
  now: Date,
  record: NonNullable<MetricSources['record']>,
): MetricSources {
  const { prometheus: live } = sources;
  const metrics = new Map<string, RawMetricSeries[]>();
  const prometheus: PrometheusClient | undefined = live && {
    async query(expression, signal, when) {
      const answer = await live.query(expression, signal, when);
      if (answer) record('metrics', Object.fromEntries(metrics.set(toQueryKey(expression, when, now), answer)));
      return answer;
    },
    async rules(signal, withAlerts) {
      const rules = await live.rules(signal, withAlerts);
      if (rules)
        record(
          'rules',
          rules.map((rule) => ({ ...rule, alerts: undefined })),
        );
      return rules;
    },
    async metricNames(signal) {
      const names = await live.metricNames(signal);
      if (names) record('metricNames', names);
      return names;
    },
  };
  return { ...sources, prometheus, record };
}

export function replayMetricSources(
  recording: Record<string, unknown>,
  now: Date,
  redact: Redact,
): MetricSources | undefined {
  if (!METRIC_KEYS.some((key) => recording[key])) return undefined;
  const { data, error } = recordedSchema.safeParse(recording);
  if (!data) {
    const [issue] = error.issues;
    throw new Refusal('invalid', recordedMetricsInvalidMessage(issue?.path.join('.') ?? '', issue?.message ?? ''));
  }
  const metrics = new Map(Object.entries(data.metrics ?? {}));
  const prometheus: PrometheusClient | undefined = (data.metrics ?? data.rules) && {
    query: async (expression, _signal, when) =>
      metrics.get(toQueryKey(expression, when, now))?.map((one) => redactSeries(one, redact)),
    rules: async () => data.rules?.map((rule) => redactRule(rule, redact)),
    metricNames: async () => data.metricNames,
  };
  return { prometheus, redact, recording };
}
