import type { QuestionMode } from '@dod/events';
import * as z from 'zod';

const about = z.object({ incidentId: z.string().optional() });

/** A request to change an incident. Only the fixed grammar in commands.ts makes one, never a model. */
export const incidentCommandSchema = about.extend({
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

/** A read-only question, for which a wrong guess is harmless. */
export const inquirySchema = about.extend({
  kind: z.enum(['diagnosis', 'knowledge', 'history', 'status', 'duty', 'help']),
  /** Words that may name a service, an alert or a team. */
  names: z.array(z.string()),
  /** The names, plus words for symptoms. */
  terms: z.array(z.string()),
  /** An object in a cluster, such as `shop/cart`. */
  path: z.string().optional(),
  cluster: z.string().optional(),
  /** It asks for the cluster to be read now, and not for what is on record. */
  wantsFreshLook: z.boolean().optional(),
});
export type Inquiry = z.infer<typeof inquirySchema>;

/** A `mention` speaks of a command without giving it: a question, a negation or a condition. */
export type ChatIntent =
  | IncidentCommand
  | Inquiry
  | { kind: 'question'; mode: QuestionMode; question: string }
  | { kind: 'mention'; command: IncidentCommand['kind'] }
  | { kind: 'unknown' };

export function isIncidentCommand(intent: ChatIntent): intent is IncidentCommand {
  return incidentCommandSchema.shape.kind.safeParse(intent.kind).success;
}
