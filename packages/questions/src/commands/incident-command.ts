import * as z from 'zod';

/** A request to change an incident. Only the fixed grammar in parse-incident-command.ts makes one, never a model. */
export const incidentCommandSchema = z.object({
  incidentId: z.string().optional(),
  kind: z.enum(['ack', 'assign', 'snooze', 'silence', 'escalate', 'resolve', 'reject', 'approve']),
  /** A workload, a service or an alert, in place of the incident's id. */
  name: z.string().optional(),
  planId: z.string().optional(),
  /** An email, the part before its @, a Slack mention, or `me`. */
  assignee: z.string().optional(),
  durationMs: z.number().optional(),
  /** It holds a bare number, which could be minutes, hours or an incident. */
  isUnitless: z.boolean().optional(),
  reason: z.string().optional(),
});
export type IncidentCommand = z.infer<typeof incidentCommandSchema>;
