import { alertEventSchema, severitySchema } from '@dod/alerts';
import * as z from 'zod';
import { labelsSchema, timeSchema } from './common.ts';

export const alertSchema = z.object({
  fingerprint: z.string(),
  source: alertEventSchema.shape.source,
  cluster: z.string(),
  name: z.string(),
  status: z.enum(['firing', 'resolved', 'expired']),
  severity: severitySchema,
  labels: labelsSchema,
  annotations: labelsSchema,
  url: z.string(),
  startsAt: timeSchema,
  endsAt: timeSchema.nullable(),
  incidentId: z.string().nullable(),
  silencedBy: z.string().nullable().describe("A silence's id, or `window:` and the name of a maintenance window"),
  silencedUntil: timeSchema.nullable(),
});
