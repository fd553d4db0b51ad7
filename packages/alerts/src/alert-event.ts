import * as z from 'zod';
import type { Labels } from './labels.ts';
import { severitySchema } from './severity.ts';

// z.record would copy every label, and would drop one named __proto__.
const labels = z.custom<Labels>(
  (value) =>
    typeof value === 'object' && value !== null && Object.values(value).every((text) => typeof text === 'string'),
  'expected an object of strings',
);

/** One report that an alert fires or has resolved, normalised and redacted. Times are milliseconds since 1970. */
export const alertEventSchema = z.object({
  source: z.enum(['alertmanager', 'grafana', 'generic', 'dod-agent']),
  /** The cluster that the sender named, or ''. */
  cluster: z.string(),
  fingerprint: z.string(),
  /** Set when correlate must look the fingerprint up. A `local` one, such as `id: 1`, may be another sender's too. */
  idKind: z.enum(['local', 'unique']).optional(),
  /** The fingerprint with its long numbers rounded, which is how versions up to 0.2.0 stored it. */
  roundedFingerprint: z.string().optional(),
  status: z.enum(['firing', 'resolved']),
  severity: severitySchema,
  name: z.string(),
  labels,
  annotations: labels,
  /** Null when the sender gives no times. */
  startsAt: z.number().nullable(),
  endsAt: z.number().nullable(),
  url: z.string(),
  /** When ingest received it. Events are ordered by this, and a fraction separates those of one millisecond. */
  receivedAt: z.number(),
});
export type AlertEvent = z.infer<typeof alertEventSchema>;
export type AlertSourceName = AlertEvent['source'];

/** An alert is one label set from one source and cluster. */
export function getAlertKey(alert: Pick<AlertEvent, 'source' | 'cluster' | 'fingerprint'>): string {
  return `${alert.source}/${encodeURIComponent(alert.cluster)}/${alert.fingerprint}`;
}
