import { notice, severity } from '@dod/alerts';
import * as z from 'zod';
import { labels, time } from './values.ts';

export const alert = z.object({
  fingerprint: z.string(),
  source: notice.shape.source,
  cluster: z.string(),
  name: z.string(),
  status: z.enum(['firing', 'resolved', 'expired']),
  severity,
  labels,
  annotations: labels,
  url: z.string(),
  startsAt: time,
  endsAt: time.nullable(),
  incidentId: z.string().nullable(),
  silencedBy: z.string().nullable().describe("A silence's id, or `window:` and the name of a maintenance window"),
  silencedUntil: time.nullable(),
});
