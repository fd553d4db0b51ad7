import type { Labels, Prometheus, Series } from '@dod/cluster';
import type { Quote } from '@dod/observations';
import { messageOf, SECOND, withTimeout } from '@dod/runtime';
import type { Analyzer, Scene } from '../analyzer.ts';
import * as words from '../words/metrics.ts';
import type { Text } from '../words/text.ts';

/** A question for Prometheus. The name says what it measures, in the source of the evidence. */
export interface Query {
  name: string;
  expression: string;
}

/** One series of an answer. */
export interface Measurement {
  labels: Labels;
  /** Oldest first, and finite. */
  values: number[];
  quote: Quote;
}

export interface Measured {
  /** Empty when there is no such series, and when Prometheus could not be asked. */
  of(expression: string): Measurement[];
  /** What the expressions of the alerts' own rules give now. */
  alertValues: Quote[];
  limitations: Text[];
}

const BUDGET_MS = 3 * SECOND;
const MOST_QUERIES = 20;
const MOST_ALERT_RULES = 3;
const MOST_SERIES_OF_A_RULE = 3;

function toMeasurements({ name, expression }: Query, answer: Series[]): Measurement[] {
  const observation = {
    source: `prometheus/${name}`,
    text: () => [expression, ...measurements.map(({ quote }) => quote.words)].join('\n'),
  };
  const measurements: Measurement[] = answer.map(({ labels, samples }) => {
    const all = samples.map(([, value]) => Number(value));
    const shown = samples.map(([, value], index) => (Number.isFinite(all[index]) ? rounded(Number(value)) : value));
    const pairs = Object.entries(labels).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    const line = [...(pairs.length > 0 ? [`{${pairs.join(', ')}}`] : []), ...shown].join(' ');
    return { labels, values: all.filter(Number.isFinite), quote: { observation, words: line } };
  });
  return measurements;
}

const rounded = (value: number): number => (Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));

/** A rule gives a series for each of its alerts. Alertmanager may have added labels to those of the series. */
const isBehind = (series: Labels, alert: Labels): boolean =>
  Object.entries(series).every(([name, value]) => (alert[name] ?? value) === value);

/** Asks Prometheus what the analyzers want to know, all at once. One that is down or slow leaves only a limitation. */
export async function measure(
  prometheus: Prometheus,
  scene: Scene,
  analyzers: Analyzer[],
  budget: AbortSignal,
): Promise<Measured> {
  const ruled = scene.alerts
    .flatMap(({ name, expression, labels }) => (expression ? [{ name, expression, labels }] : []))
    .slice(0, MOST_ALERT_RULES);
  const wanted = [...ruled, ...analyzers.flatMap((analyzer) => analyzer.measures?.(scene) ?? [])];
  const queries = [...new Map(wanted.map((query) => [query.expression, query])).values()].slice(0, MOST_QUERIES);

  const signal = withTimeout(budget, BUDGET_MS);
  const answers = new Map<string, Measurement[]>();
  const failures = new Map<string | null, string[]>();
  await Promise.all(
    queries.map(async (query) => {
      try {
        answers.set(query.expression, toMeasurements(query, (await prometheus(query.expression, signal)) ?? []));
      } catch (error) {
        const reason = signal.aborted ? null : messageOf(error);
        failures.set(reason, [...(failures.get(reason) ?? []), query.name]);
      }
    }),
  );

  const of = (expression: string): Measurement[] => answers.get(expression) ?? [];
  return {
    of,
    alertValues: ruled.flatMap(({ expression, labels }) =>
      of(expression)
        .filter((one) => isBehind(one.labels, labels))
        .slice(0, MOST_SERIES_OF_A_RULE)
        .map(({ quote }) => quote),
    ),
    limitations: [...failures].map(([reason, names]) => words.unmeasured(names.sort(), reason)),
  };
}
