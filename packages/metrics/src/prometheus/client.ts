// The HTTP API of Prometheus, which Thanos, Mimir and VictoriaMetrics serve too.
import type { PrometheusConfig } from '@dod/config';
import { type Redact, redactRecordValues } from '@dod/observations';
import { type HttpRequest, MINUTE_MS, raceWithAbort, sendRequest, timeoutSignal } from '@dod/runtime';
import * as z from 'zod';
import { MAX_SERIES_PER_QUERY, QUERY_TIMEOUT_MS } from './limits.ts';
import { getRequestQueue } from './request-queue.ts';
import {
  type PrometheusClient,
  type PrometheusRule,
  prometheusRuleSchema,
  type RawMetricSeries,
  sampleSchema,
  seriesSchema,
} from './types.ts';

const MAX_BYTES = 16 * 2 ** 20;
/** Rules and metric names seldom change, and every incident of a storm asks for them. */
const CATALOG_LIFETIME_MS = MINUTE_MS;
/** Not every server has every call: Mimir's query front end has no rules. */
const NOT_SERVED = [404, 405, 501];

const envelopeSchema = z.discriminatedUnion('status', [
  z.object({ status: z.literal('error'), error: z.string() }),
  z.object({ status: z.literal('success'), data: z.unknown(), isPartial: z.boolean().optional() }),
]);

/** Checked in place, because a schema for each sample would copy them all. */
const samplesSchema = z.custom<RawMetricSeries['samples']>(
  (all) => Array.isArray(all) && all.every((one) => typeof one?.[0] === 'number' && typeof one[1] === 'string'),
);
const resultSchema = z.object({
  result: z.union([
    z.array(
      z.object({
        metric: seriesSchema.shape.labels,
        value: sampleSchema.optional(),
        values: samplesSchema.optional(),
      }),
    ),
    sampleSchema.transform((value) => [{ metric: {}, value, values: undefined }]),
  ]),
});
const groupsSchema = z.object({
  groups: z.array(z.object({ rules: z.array(prometheusRuleSchema).nullish() })).nullish(),
});

export const redactSeries = ({ labels, samples }: RawMetricSeries, redact: Redact): RawMetricSeries => ({
  labels: redactRecordValues(labels, redact),
  samples,
});

export const redactRule = (rule: PrometheusRule, redact: Redact): PrometheusRule => ({
  ...rule,
  query: redact(rule.query),
  labels: rule.labels && redactRecordValues(rule.labels, redact),
  alerts: rule.alerts?.map((alert) => ({
    ...alert,
    labels: redactRecordValues(alert.labels, redact),
    annotations: alert.annotations && redactRecordValues(alert.annotations, redact),
  })),
});

export function connectPrometheus(
  { url, token, tenant, rules_url }: PrometheusConfig,
  redact: Redact,
): PrometheusClient {
  const enqueue = getRequestQueue(url);
  const catalogs = new Map<string, Promise<unknown>>();

  async function call<Data>(
    request: Partial<Pick<HttpRequest, 'url' | 'path' | 'query' | 'body'>>,
    schema: z.ZodType<Data>,
    signal: AbortSignal,
  ): Promise<Data | undefined> {
    const headers = {
      'content-type': request.body && 'application/x-www-form-urlencoded',
      'x-scope-orgid': tenant,
    };
    const response = await enqueue(
      () => sendRequest({ url, ...request, token, headers, maxBytes: MAX_BYTES, signal }),
      signal,
    );
    if (!request.body && NOT_SERVED.includes(response.status)) return undefined;
    const { data: envelope } = envelopeSchema.safeParse(response.json());
    if (envelope?.status === 'error') throw new Error(redact(envelope.error));
    if (envelope?.isPartial) throw new Error('some of its storage nodes did not answer');
    const { data } = schema.safeParse(envelope?.data);
    if (!data) throw new Error(`HTTP ${response.status}, and no answer of the query API`);
    return data;
  }

  function readCatalog<Data>(
    key: string,
    signal: AbortSignal,
    read: (until: AbortSignal) => Promise<Data>,
  ): Promise<Data> {
    let reading = catalogs.get(key) as Promise<Data> | undefined;
    if (!reading) {
      reading = read(timeoutSignal(2 * QUERY_TIMEOUT_MS));
      catalogs.set(key, reading);
      const forget = (): boolean => catalogs.delete(key);
      reading.then(() => timeoutSignal(CATALOG_LIFETIME_MS).addEventListener('abort', forget), forget);
    }
    return raceWithAbort(reading, signal);
  }

  async function readRules(signal: AbortSignal, withAlerts: boolean): Promise<PrometheusRule[] | undefined> {
    const query = withAlerts ? {} : { exclude_alerts: true };
    const data = await call({ url: rules_url ?? url, path: '/api/v1/rules', query }, groupsSchema, signal);
    return data?.groups
      ?.flatMap(({ rules }) => rules ?? [])
      .map((rule) => redactRule(withAlerts ? rule : { ...rule, alerts: undefined }, redact));
  }

  return {
    async query(query, signal, when) {
      const times = typeof when === 'number' ? { time: when } : when;
      // One series past the limit shows that there are more. Servers before Prometheus 3.2 ignore it.
      const fields = { query, ...times, timeout: `${QUERY_TIMEOUT_MS}ms`, limit: MAX_SERIES_PER_QUERY + 1 };
      const body = new URLSearchParams(
        Object.entries(fields).map(([key, value]) => [key, String(value)] as [string, string]),
      ).toString();
      const path = typeof when === 'object' ? '/api/v1/query_range' : '/api/v1/query';
      const data = await call({ path, body }, resultSchema, signal);
      return data?.result
        .slice(0, MAX_SERIES_PER_QUERY + 1)
        .map(({ metric, value, values }) =>
          redactSeries({ labels: metric, samples: values ?? (value ? [value] : []) }, redact),
        );
    },
    rules: (signal, withAlerts) =>
      withAlerts ? readRules(signal, true) : readCatalog('rules', signal, (until) => readRules(until, false)),
    metricNames: (signal) =>
      readCatalog('names', signal, (until) =>
        call({ path: '/api/v1/label/__name__/values' }, z.array(z.string()), until),
      ),
  };
}
