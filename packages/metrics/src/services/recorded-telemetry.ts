// The `series`, `calls`, `traces` and `logs` keys of a recording.
import { requestMetricQueryConfig } from '@dod/config';
import { Refusal } from '@dod/runtime';
import * as z from 'zod';
import { recordedMetricsInvalidMessage } from '../messages/read-failures.ts';
import { parseOtlpSpans } from './otlp-spans.ts';
import { SERVICE_SIGNALS, type Telemetry } from './telemetry-types.ts';

const orAbsent = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);

const seriesSchema = z.object({
  signal: z.enum(SERVICE_SIGNALS),
  statistic: orAbsent(z.string()),
  unit: orAbsent(z.enum(['share', 'cores', 'bytes'])),
  service: z.string().min(1),
  pod: orAbsent(z.string()),
  version: orAbsent(z.string()),
  side: orAbsent(z.enum(['server', 'client'])),
  peer: orAbsent(z.string()),
  start: z.number().min(0).max(1e11, 'expected Unix seconds'),
  step: z.number().positive().max(1e6, 'expected seconds'),
  values: z.array(z.number().nullable()),
});

const recordedSchema = z.object({
  series: orAbsent(z.array(seriesSchema)),
  calls: orAbsent(z.array(z.tuple([z.string(), z.string()]))),
  traces: orAbsent(z.object({ resourceSpans: z.custom<unknown[]>(Array.isArray, 'expected the spans of OTLP JSON') })),
  logs: orAbsent(z.record(z.string(), z.string())),
  /** The configured queries, so that a replay needs no configuration. */
  requestQueries: orAbsent(z.array(requestMetricQueryConfig)),
});

export function readRecordedTelemetry(
  recording: Record<string, unknown> | undefined,
): Telemetry & Pick<z.infer<typeof recordedSchema>, 'requestQueries'> {
  const { data, error } = recordedSchema.safeParse(recording ?? {});
  if (!data) {
    const [issue] = error.issues;
    throw new Refusal('invalid', recordedMetricsInvalidMessage(issue?.path.join('.') ?? '', issue?.message ?? ''));
  }
  const { series = [], calls = [], traces, logs = {}, requestQueries } = data;
  return { series, calls, spans: parseOtlpSpans(traces), logs, requestQueries };
}
