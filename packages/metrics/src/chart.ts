// What a report carries so that its metrics can be drawn later, without Prometheus.
import { METRIC_UNITS } from '@dod/config';
import * as z from 'zod';

export type MetricUnit = (typeof METRIC_UNITS)[number];

const breakdownSchema = z.object({
  label: z.string(),
  isEven: z.boolean().describe('Whether every value changed alike, so that none of them accounts for the change'),
  values: z
    .array(
      z.object({
        value: z.string(),
        usual: z.number().nullable().describe("In the breakdown's unit. Null when it had no series before"),
        current: z.number().nullable(),
        share: z.number().describe('Its share of the change, where 1 is all of it'),
        accountsForChange: z.boolean(),
      }),
    )
    .describe('The largest share first'),
  unit: z.enum(METRIC_UNITS),
});
export type LabelBreakdown = z.infer<typeof breakdownSchema>;

export const chartSchema = z.object({
  title: z.string().describe("The alert's name, or what is measured"),
  query: z.string().describe('The PromQL of the series. Empty when they were not queried'),
  unit: z.enum(METRIC_UNITS).describe('A ratio runs from 0 to 1, and a percent from 0 to 100'),
  start: z.number().describe('The time of the first value, in Unix seconds'),
  step: z.number().describe('Seconds between values'),
  series: z.array(z.object({ name: z.string(), values: z.array(z.number().nullable()) })),
  threshold: z.object({ operator: z.string(), value: z.number() }).optional(),
  usual: z.number().optional().describe('The median before the onset'),
  onset: z.iso.datetime().optional().describe('When it left its usual range'),
  runsOutAt: z.iso.datetime().optional(),
  breakdown: breakdownSchema.optional(),
});
export type Chart = z.infer<typeof chartSchema>;

/** Drops the time before any of its series has a value, so that a young series fills the chart. */
export function trimChart(chart: Chart): Chart {
  const { start, step, series } = chart;
  const firsts = series.map(({ values }) => values.findIndex((value) => value !== null)).filter((index) => index >= 0);
  const skipped = firsts.length > 0 ? Math.min(...firsts) : 0;
  return {
    ...chart,
    start: start + skipped * step,
    series: series.map((one) => ({ ...one, values: one.values.slice(skipped) })),
  };
}
