import * as z from 'zod';
import { httpUrlSchema, nonEmptyStringSchema } from './value-schemas.ts';

export const requestMetricQueryConfig = z
  .strictObject({
    signal: z
      .enum(['latency', 'errors', 'traffic', 'cpu', 'memory'])
      .describe('Latency is in seconds, errors are a share of the requests, and traffic is in requests a second'),
    query: nonEmptyStringSchema.describe(
      'PromQL whose series have a service label, and perhaps namespace, pod, version and peer',
    ),
    statistic: nonEmptyStringSchema.optional().describe('What a latency is, such as mean or p99'),
    unit: z.enum(['share', 'cores', 'bytes']).optional().describe('For CPU and memory. A share is of the limit'),
    side: z.enum(['server', 'client']).optional().describe('With client, it measures calls from service to peer'),
  })
  .refine(({ signal, unit }) => (signal === 'cpu' || signal === 'memory') === (unit !== undefined), {
    path: ['unit'],
    error: 'cpu and memory need a unit, and the other signals take none',
  });
export type RequestMetricQueryConfig = z.infer<typeof requestMetricQueryConfig>;

export const requestMetricQueryListConfig = z
  .array(requestMetricQueryConfig)
  .max(10)
  .optional()
  .describe('Queries for services whose request metrics follow no known convention');

export const traceStoreConfig = z.strictObject({
  type: z.enum(['tempo', 'jaeger']),
  url: httpUrlSchema,
  token: nonEmptyStringSchema.optional().describe('A bearer token'),
  tenant: nonEmptyStringSchema.optional().describe('Sent as X-Scope-OrgID'),
});
export type TraceStoreConfig = z.infer<typeof traceStoreConfig>;
