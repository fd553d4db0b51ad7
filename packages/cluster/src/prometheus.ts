import { type Redact, redactPairs } from '@dod/observations';
import { sendRequest } from '@dod/runtime';
import * as z from 'zod';

/** A sample is its time in Unix seconds, and its value as Prometheus writes it, which may be NaN or +Inf. */
const sample = z.tuple([z.number(), z.string()]);
export const seriesSchema = z.object({ labels: z.record(z.string(), z.string()), samples: z.array(sample) });
export type MetricSeries = z.infer<typeof seriesSchema>;

/** Evaluates PromQL. Like a `ClusterSource`, it redacts, and gives `undefined` for what it never has. */
export type PrometheusQuery = (expression: string, signal: AbortSignal) => Promise<MetricSeries[] | undefined>;

const MAX_BYTES = 4 * 2 ** 20;
const SERVER_TIMEOUT = '3s';

const responseSchema = z.discriminatedUnion('status', [
  z.object({ status: z.literal('error'), error: z.string() }),
  z.object({
    status: z.literal('success'),
    data: z.object({
      result: z.union([
        z.array(
          z.object({ metric: seriesSchema.shape.labels, value: sample.optional(), values: z.array(sample).optional() }),
        ),
        sample.transform((value) => [{ metric: {}, value, values: undefined }]),
      ]),
    }),
  }),
]);

export const redactSeries = ({ labels, samples }: MetricSeries, redact: Redact): MetricSeries => ({
  labels: redactPairs(labels, redact),
  samples,
});

export function connectPrometheus(
  { url, token }: { url: string; token?: string | undefined },
  redact: Redact,
): PrometheusQuery {
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  const request = { url, path: '/api/v1/query', token, headers, maxBytes: MAX_BYTES };

  return async (query, signal) => {
    const form = new URLSearchParams({ query, timeout: SERVER_TIMEOUT });
    const response = await sendRequest({ ...request, body: form.toString(), signal });
    const { data: body } = responseSchema.safeParse(response.json());
    if (!body) throw new Error(`HTTP ${response.status}, and no answer of the query API`);
    if (body.status === 'error') throw new Error(redact(body.error));
    return body.data.result.map(({ metric, value, values }) =>
      redactSeries({ labels: metric, samples: values ?? (value ? [value] : []) }, redact),
    );
  };
}
