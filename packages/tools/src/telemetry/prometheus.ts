import { parseSampleValue, type RawMetricSeries } from '@dod/metrics';
import { SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { ALL_INCIDENT_STATES } from '../allowed-incident-states.ts';
import { fitLinesIntoSummary } from '../summaries/fit-lines.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { lookbackArgSchema } from './time-window.ts';

const POINTS = 60;
const MOST_SERIES = 500;

const rounded = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(4)));

function formatSeriesName({ labels: { __name__: metric = '', ...labels } }: RawMetricSeries): string {
  const pairs = Object.entries(labels).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return `${metric}{${pairs.join(', ')}}`;
}

/** NaN, which a ratio gives when nothing happened, is left out of the minimum, maximum and mean. */
function computeStats({ samples }: RawMetricSeries): Record<string, number> {
  const values = samples.map(([, value]) => parseSampleValue(value));
  const known = values.filter((value) => !Number.isNaN(value));
  const last = values.at(-1) ?? Number.NaN;
  if (values.length < 2 || known[0] === undefined) return { last };
  return {
    first: known[0],
    last,
    min: known.reduce((one, other) => Math.min(one, other)),
    max: known.reduce((one, other) => Math.max(one, other)),
    mean: known.reduce((one, other) => one + other) / known.length,
  };
}

const peakValue = ({ max, last }: Record<string, number>): number => (max ?? last) || 0;

export const createPrometheusQueryTool = ({ prometheus }: ToolContext): Tool | undefined =>
  prometheus &&
  defineTool({
    name: 'prometheus_query',
    description: 'Evaluates PromQL now, or over the `last` period. The highest series come first.',
    parameters: z.object({ query: z.string().trim().min(1).max(2000), last: lookbackArgSchema.optional() }),
    states: ALL_INCIDENT_STATES,
    async run({ query, last }, { signal }) {
      const seconds = last && Math.ceil(last / SECOND_MS);
      // The line break ends a comment in the query.
      const expression = seconds ? `(${query}\n)[${seconds}s:${Math.ceil(seconds / POINTS)}s]` : query;
      const all = await prometheus(expression, signal);
      if (!all) throw new Error('the recording does not hold that query');
      const series = all
        .map((one) => ({ name: formatSeriesName(one), figures: computeStats(one), samples: one.samples }))
        .sort((one, other) => peakValue(other.figures) - peakValue(one.figures))
        .slice(0, MOST_SERIES);
      const heads = series.map(({ name, figures }) =>
        [name, ...Object.entries(figures).map(([figure, value]) => `${figure}=${rounded(value)}`)].join(' '),
      );
      const points = series
        .filter(({ samples }) => samples.length > 1)
        .map(({ name, samples }) => `${name} ${samples.map(([time, value]) => `${value}@${time}`).join(' ')}`);
      const count = all.length === 0 ? 'No series. That is not the same as zero.' : `${all.length} series`;
      return {
        source: `prometheus/${query}`,
        raw: [count, ...heads, ...points].join('\n'),
        digest: (raw) => ({
          structured: series.map(({ name, figures }) => ({ name, ...figures })),
          summary: fitLinesIntoSummary(raw.split('\n', heads.length + 1)),
        }),
      };
    },
  });
