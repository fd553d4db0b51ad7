import { expect, it } from '@jest/globals';
import { createPrometheusReader } from '../prometheus/reader.ts';
import { parsePromql } from '../promql/parse.ts';
import { analyzeMetricChange } from './breakdown.ts';

/** Route b has become slower and busier. Like Prometheus, it gives no plain sample for a histogram itself. */
async function query(expression, _signal, when) {
  const isBefore = typeof when === 'object';
  const answer = (labels, value) => ({ labels, samples: [[isBefore ? when.start : when, String(value)]] });
  if (expression.startsWith('count(')) return [answer({}, 3)];
  const [, part] = /^histogram_(sum|count)\(rate\(rpc_seconds\[5m]\)\)$/.exec(expression) ?? [];
  if (!part) return [{ labels: {}, samples: [] }];
  const [usual, changed] = part === 'sum' ? [1, 60] : [10, 20];
  return ['a', 'b', 'c'].map((route) => answer({ route }, route === 'b' && !isBefore ? changed : usual));
}

it.each([
  'histogram_quantile(0.9, sum(rate(rpc_seconds[5m])))',
  'histogram_fraction(0, 0.25, sum(rate(rpc_seconds[5m])))',
  'histogram_avg(sum(rate(rpc_seconds[5m])))',
  'histogram_count(sum(rate(rpc_seconds[5m])))',
])('finds the label value that moved %s', async (expression) => {
  const prometheus = createPrometheusReader({ query }, new Date(2e6), new AbortController().signal);
  const comparison = { prometheus, name: 'Slow', before: { start: 1000, end: 1000, step: 60 }, after: 2000 };
  const { attributions } = await analyzeMetricChange(comparison, parsePromql(expression));
  expect(attributions).toMatchObject([{ label: 'route', culprits: [{ value: 'b' }] }]);
});
