// Saves what Prometheus answered, and serves it again.
import type { Redact } from '@dod/observations';
import { errorMessage, Refusal, SECOND_MS } from '@dod/runtime';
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
  /** Why a read failed, by its query or its path in the API. */
  failedMetricReads: z.record(z.string(), z.string()).optional(),
});

const METRIC_KEYS = ['metrics', 'rules', 'series', 'traces', 'logs', 'failedMetricReads'];
const RULES_KEY = '/api/v1/rules';
const METRIC_NAMES_KEY = '/api/v1/label/__name__/values';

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
  const failures = new Map<string, string>();
  async function recordFailure<Answer>(key: string, signal: AbortSignal, reading: Promise<Answer>): Promise<Answer> {
    try {
      return await reading;
    } catch (error) {
      failures.set(key, signal.aborted ? 'time ran out' : sources.redact(errorMessage(error)));
      record('failedMetricReads', Object.fromEntries(failures));
      throw error;
    }
  }
  const prometheus: PrometheusClient | undefined = live && {
    async query(expression, signal, when) {
      const key = toQueryKey(expression, when, now);
      const answer = await recordFailure(key, signal, live.query(expression, signal, when));
      if (answer) record('metrics', Object.fromEntries(metrics.set(key, answer)));
      return answer;
    },
    async rules(signal, withAlerts) {
      const rules = await recordFailure(RULES_KEY, signal, live.rules(signal, withAlerts));
      if (rules)
        record(
          'rules',
          rules.map((rule) => ({ ...rule, alerts: undefined })),
        );
      return rules;
    },
    async metricNames(signal) {
      const names = await recordFailure(METRIC_NAMES_KEY, signal, live.metricNames(signal));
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
  const failures = new Map(Object.entries(data.failedMetricReads ?? {}));
  function replayFailure(key: string): undefined {
    const reason = failures.get(key);
    if (reason !== undefined) throw new Error(redact(reason));
    return undefined;
  }
  const prometheus: PrometheusClient | undefined = (data.metrics ?? data.rules ?? data.failedMetricReads) && {
    async query(expression, _signal, when) {
      const key = toQueryKey(expression, when, now);
      return metrics.get(key)?.map((one) => redactSeries(one, redact)) ?? replayFailure(key);
    },
    rules: async () => data.rules?.map((rule) => redactRule(rule, redact)) ?? replayFailure(RULES_KEY),
    metricNames: async () => data.metricNames ?? replayFailure(METRIC_NAMES_KEY),
  };
  return { prometheus, redact, recording };
}
