import type { Labels, MetricSeries, PrometheusQuery } from '@dod/cluster';
import { errorMessage, SECOND, withTimeout } from '@dod/runtime';
import * as messages from '../messages/metrics.ts';
import type { Analyzer, Measurement, MetricQuery, MetricResults, Snapshot } from '../types/index.ts';

const BUDGET_MS = 3 * SECOND;
const MAX_QUERIES = 20;
const MAX_ALERT_RULES = 3;
const MAX_SERIES_PER_RULE = 3;

function toMeasurements({ name, expression }: MetricQuery, answer: MetricSeries[]): Measurement[] {
  const observation = {
    source: `prometheus/${name}`,
    text: () => [expression, ...measurements.map(({ quote }) => quote.words)].join('\n'),
  };
  const measurements: Measurement[] = answer.map(({ labels, samples }) => {
    const all = samples.map(([, value]) => Number(value));
    const shown = samples.map(([, value], index) => (Number.isFinite(all[index]) ? roundValue(Number(value)) : value));
    const pairs = Object.entries(labels).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    const line = [...(pairs.length > 0 ? [`{${pairs.join(', ')}}`] : []), ...shown].join(' ');
    return { labels, values: all.filter(Number.isFinite), quote: { observation, words: line } };
  });
  return measurements;
}

const roundValue = (value: number): number =>
  Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3));

/** A rule gives a series for each of its alerts. Alertmanager may have added labels to those of the series. */
const matchesAlert = (series: Labels, alert: Labels): boolean =>
  Object.entries(series).every(([name, value]) => (alert[name] ?? value) === value);

/** Runs the analyzers' queries in parallel. If Prometheus is down or slow, the report only gains a limitation. */
export async function queryMetrics(
  prometheus: PrometheusQuery,
  snapshot: Snapshot,
  analyzers: Analyzer[],
  budget: AbortSignal,
): Promise<MetricResults> {
  const alertRules = snapshot.alerts
    .flatMap(({ name, expression, labels }) => (expression ? [{ name, expression, labels }] : []))
    .slice(0, MAX_ALERT_RULES);
  const wanted = [...alertRules, ...analyzers.flatMap((analyzer) => analyzer.metricQueries?.(snapshot) ?? [])];
  const queries = [...new Map(wanted.map((query) => [query.expression, query])).values()].slice(0, MAX_QUERIES);

  const signal = withTimeout(budget, BUDGET_MS);
  const answers = new Map<string, Measurement[]>();
  const failures = new Map<string | null, string[]>();
  await Promise.all(
    queries.map(async (query) => {
      try {
        answers.set(query.expression, toMeasurements(query, (await prometheus(query.expression, signal)) ?? []));
      } catch (error) {
        const reason = signal.aborted ? null : errorMessage(error);
        failures.set(reason, [...(failures.get(reason) ?? []), query.name]);
      }
    }),
  );

  const of = (expression: string): Measurement[] => answers.get(expression) ?? [];
  return {
    of,
    alertValues: alertRules.flatMap(({ expression, labels }) =>
      of(expression)
        .filter((one) => matchesAlert(one.labels, labels))
        .slice(0, MAX_SERIES_PER_RULE)
        .map(({ quote }) => quote),
    ),
    limitations: [...failures].map(([reason, names]) => messages.prometheusFailed(names.sort(), reason)),
  };
}
