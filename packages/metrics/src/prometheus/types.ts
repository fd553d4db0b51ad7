import * as z from 'zod';

const labelsSchema = z.record(z.string(), z.string());

/** A sample is its time in Unix seconds, and its value as Prometheus writes it, which may be NaN or +Inf. */
export const sampleSchema = z.tuple([z.number(), z.string()]);
export const seriesSchema = z.object({ labels: labelsSchema, samples: z.array(sampleSchema) });
export type RawMetricSeries = z.infer<typeof seriesSchema>;

export const prometheusRuleSchema = z.object({
  type: z.string(),
  name: z.string(),
  query: z.string(),
  labels: labelsSchema.nullish(),
  alerts: z
    .array(
      z.object({
        state: z.string(),
        labels: labelsSchema,
        annotations: labelsSchema.nullish(),
        activeAt: z.string().nullish(),
      }),
    )
    .nullish(),
});
/** Its type is `alerting` or `recording`. */
export type PrometheusRule = z.infer<typeof prometheusRuleSchema>;

/** In Unix seconds, with both ends included. */
export interface TimeRange {
  start: number;
  end: number;
  step: number;
}

/** Like a `ClusterSource`, it redacts, rejects when a read fails, and gives `undefined` for what it never has. */
export interface PrometheusClient {
  /** Evaluates PromQL over a range, at a time in Unix seconds, or now. */
  query(
    this: void,
    expression: string,
    signal: AbortSignal,
    when?: TimeRange | number,
  ): Promise<RawMetricSeries[] | undefined>;
  /** The alerts that are firing come only `withAlerts`, because in a storm there are very many. */
  rules(signal: AbortSignal, withAlerts?: boolean): Promise<PrometheusRule[] | undefined>;
  metricNames(signal: AbortSignal): Promise<string[] | undefined>;
}

export const parseSampleValue = (value: string | undefined): number => Number(value?.replace(/Inf$/, 'Infinity'));
