// One investigation's use of Prometheus: each query once, within bounds, and with failures kept for the report.
import type { Labels } from '@dod/cluster';
import { combineSignalWithTimeout, errorText, SECOND_MS, type Text } from '@dod/runtime';
import * as messages from '../messages/read-failures.ts';
import {
  MAX_POINTS,
  MAX_QUERIES_PER_INVESTIGATION,
  MAX_SERIES_PER_QUERY,
  PROMETHEUS_WAIT_BUDGET_MS,
} from './limits.ts';
import { type QuotedSeries, quoteSeries, roundValue, summarizeValues } from './quote-series.ts';
import {
  type PrometheusClient,
  type PrometheusRule,
  parseSampleValue,
  type RawMetricSeries,
  type TimeRange,
} from './types.ts';

export interface InstantSample extends QuotedSeries {
  labels: Labels;
  /** It may be NaN or infinite. */
  value: number;
  /** The finite values, oldest first. Only a query that ends in a range, such as `[5m]`, has several. */
  values: number[];
}

export interface RangeSeries extends QuotedSeries {
  labels: Labels;
  /** Unix seconds, and seconds. */
  start: number;
  step: number;
  /** Null where there is no finite sample. */
  values: (number | null)[];
}

/** A read never rejects. It gives `undefined` if it failed, or if the source never has it. `name` says what is measured. */
export interface PrometheusReader {
  /** Evaluates at a time in Unix seconds, or at the time of the investigation. */
  instant(this: void, name: string, expression: string, at?: number): Promise<InstantSample[] | undefined>;
  /** The step is widened if it would give too many points. */
  range(this: void, name: string, expression: string, range: TimeRange): Promise<RangeSeries[] | undefined>;
  rules(this: void, withAlerts?: boolean): Promise<PrometheusRule[] | undefined>;
  metricNames(this: void): Promise<string[] | undefined>;
  /** What could not be read so far. */
  listLimitations(): Text[];
}

function toSample(name: string, expression: string, { labels, samples }: RawMetricSeries): InstantSample {
  const all = samples.map(([, value]) => parseSampleValue(value));
  const shown = all.map((value, index) => (Number.isFinite(value) ? roundValue(value) : samples[index]?.[1]));
  const quotes = quoteSeries(name, expression, labels, shown.join(' '));
  return { labels, value: all.at(-1) ?? Number.NaN, values: all.filter(Number.isFinite), ...quotes };
}

function toSeries(
  name: string,
  expression: string,
  { start, end, step }: TimeRange,
  found: RawMetricSeries,
): RangeSeries {
  const values = Array<number | null>(Math.max(0, Math.floor((end - start) / step) + 1)).fill(null);
  for (const sample of found.samples) {
    const index = Math.round((sample[0] - start) / step);
    const value = Number(sample[1]);
    if (index >= 0 && index < values.length && Number.isFinite(value)) values[index] = value;
  }
  const listValues = (): string =>
    `From ${new Date(start * SECOND_MS).toISOString()}, every ${step}s: ${values.map((value) => (value === null ? '_' : roundValue(value))).join(' ')}`;
  const summary = summarizeValues(values.filter((value) => value !== null));
  return {
    labels: found.labels,
    start,
    step,
    values,
    ...quoteSeries(name, expression, found.labels, summary, listValues),
  };
}

export function createPrometheusReader(prometheus: PrometheusClient, now: Date, budget: AbortSignal): PrometheusReader {
  const reads = new Map<string, Promise<unknown>>();
  const failures = new Map<string, { reason: Text; names: Set<string> }>();
  const cut = new Set<string>();
  const waiting = { reads: 0, since: 0, spentMs: 0, signal: budget };

  function noteFailure(name: string, reason: Text): undefined {
    failures.set(reason.en, { reason, names: (failures.get(reason.en)?.names ?? new Set<string>()).add(name) });
    return undefined;
  }

  async function attempt<Answer>(
    name: string,
    read: (signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer | undefined> {
    if (reads.size >= MAX_QUERIES_PER_INVESTIGATION)
      return noteFailure(name, messages.tooManyQueriesMessage(MAX_QUERIES_PER_INVESTIGATION));
    if (waiting.spentMs >= PROMETHEUS_WAIT_BUDGET_MS) return noteFailure(name, messages.OUT_OF_TIME_MESSAGE);
    if (waiting.reads++ === 0) {
      waiting.since = performance.now();
      waiting.signal = combineSignalWithTimeout(budget, PROMETHEUS_WAIT_BUDGET_MS - waiting.spentMs);
    }
    const { signal } = waiting;
    try {
      return await read(signal);
    } catch (error) {
      return noteFailure(name, signal.aborted ? messages.OUT_OF_TIME_MESSAGE : errorText(error));
    } finally {
      if (--waiting.reads === 0) waiting.spentMs += performance.now() - waiting.since;
    }
  }

  function readOnce<Answer>(
    name: string,
    key: unknown[],
    read: (signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer | undefined> {
    const id = JSON.stringify(key);
    const reading = reads.get(id) ?? attempt(name, read);
    reads.set(id, reading);
    return reading as Promise<Answer | undefined>;
  }

  async function query(
    name: string,
    expression: string,
    when: TimeRange | number,
  ): Promise<RawMetricSeries[] | undefined> {
    const answer = await readOnce(name, [expression, when], (signal) => prometheus.query(expression, signal, when));
    if (answer && answer.length > MAX_SERIES_PER_QUERY) cut.add(name);
    return answer?.slice(0, MAX_SERIES_PER_QUERY);
  }

  return {
    instant: async (name, expression, at = now.getTime() / SECOND_MS) =>
      (await query(name, expression, at))?.map((one) => toSample(name, expression, one)),
    async range(name, expression, { start, end, step }) {
      const range = { start, end, step: Math.max(step, Math.ceil((end - start) / (MAX_POINTS - 1))) };
      return (await query(name, expression, range))?.map((one) => toSeries(name, expression, range, one));
    },
    rules: (withAlerts = false) =>
      readOnce('its rules', [withAlerts], (signal) => prometheus.rules(signal, withAlerts)),
    metricNames: () => readOnce('its metric names', [], (signal) => prometheus.metricNames(signal)),
    listLimitations: () => [
      ...[...failures.values()].map(({ reason, names }) => messages.prometheusFailedMessage([...names].sort(), reason)),
      ...(cut.size > 0 ? [messages.tooManySeriesMessage([...cut].sort(), MAX_SERIES_PER_QUERY)] : []),
    ],
  };
}
