import * as z from 'zod';
import type { Labels } from './labels.ts';
import { severity } from './severity.ts';

// z.record would copy every label, and would drop one named __proto__.
const labels = z.custom<Labels>(
  (value) =>
    typeof value === 'object' && value !== null && Object.values(value).every((text) => typeof text === 'string'),
  'expected an object of strings',
);

/** One report that an alert fires or has resolved, normalised and redacted. Times are milliseconds since 1970. */
export const notice = z.object({
  source: z.enum(['alertmanager', 'grafana', 'generic', 'dod-agent']),
  /** The cluster that the sender named, or ''. */
  cluster: z.string(),
  fingerprint: z.string(),
  status: z.enum(['firing', 'resolved']),
  severity,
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
export type Notice = z.infer<typeof notice>;
export type Source = Notice['source'];

/** An alert is one label set from one source and cluster. */
export function alertKey(alert: Pick<Notice, 'source' | 'cluster' | 'fingerprint'>): string {
  return `${alert.source}/${encodeURIComponent(alert.cluster)}/${alert.fingerprint}`;
}
