// Writes series as text that a report can quote.
import type { Labels } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';

export interface QuotedSeries {
  /** Its labels and values. */
  quote: UnverifiedQuote;
  /** The query that gave it. */
  query: UnverifiedQuote;
}

export const roundValue = (value: number): number =>
  Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3));

/** `details` are stored with the observation, and are too long to quote. */
export function quoteSeries(
  name: string,
  expression: string,
  labels: Labels,
  values: string,
  details?: () => string,
): QuotedSeries {
  const pairs = Object.entries(labels).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const words = pairs.length > 0 ? `{${pairs.join(', ')}} ${values}` : values;
  const text = (): string => [expression, words, ...(details ? [details()] : [])].join('\n');
  const observation = { source: `prometheus/${name}`, text };
  return { quote: { observation, words }, query: { observation, words: expression } };
}

export function summarizeValues(values: number[]): string {
  const figures = { first: values[0], min: Math.min(...values), max: Math.max(...values), last: values.at(-1) };
  return Object.entries(figures)
    .map(([figure, value]) => `${figure}=${roundValue(value ?? Number.NaN)}`)
    .join(' ');
}
