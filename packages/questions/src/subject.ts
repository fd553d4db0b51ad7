// What a conversation is about. Each answer returns it, and the next question is read with it.
import * as z from 'zod';
import { incidentCommandSchema } from './commands/incident-command.ts';

const name = z.string().min(1).max(253);

export const QUESTION_INTENTS = [
  'diagnosis',
  'fix',
  'impact',
  'changes',
  'status',
  'list',
  'metric',
  'incidents',
  'history',
  'knowledge',
  'duty',
  'help',
  'thanks',
] as const;

const listableKindSchema = z.enum([
  'Pod',
  'Node',
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'Workload',
  'Service',
  'Namespace',
]);
export type ListableKind = z.infer<typeof listableKindSchema>;

const listFilterSchema = z.enum([
  'all',
  'ready',
  'unready',
  'pending',
  'restarting',
  'crash-loop',
  'out-of-memory',
  'image-pull',
  'evicted',
]);
export type ListFilter = z.infer<typeof listFilterSchema>;

export const QUESTION_METRICS = ['cpu', 'memory', 'disk', 'latency', 'errors', 'traffic'] as const;
export type QuestionMetric = (typeof QUESTION_METRICS)[number];

export const QUESTION_SEVERITIES = ['critical', 'warning', 'info'] as const;
export const MAX_RANKED_ROWS = 50;

const querySchema = z.object({
  intent: z.enum(QUESTION_INTENTS),
  kind: listableKindSchema.optional().describe('What is listed, or what a metric is ranked by'),
  filter: listFilterSchema.optional(),
  isInverted: z.boolean().optional().describe('Those that fail the filter are listed, or the lowest are ranked first'),
  selector: z.string().max(1000).optional(),
  metrics: z.array(z.enum(QUESTION_METRICS)).max(QUESTION_METRICS.length).optional(),
  limit: z.int().min(1).max(MAX_RANKED_ROWS).optional(),
  severities: z.array(z.enum(QUESTION_SEVERITIES)).max(QUESTION_SEVERITIES.length).optional(),
  source: z.enum(['cluster', 'record']).optional().describe('Present when only one of them can answer'),
});
/** What is asked, apart from what it is asked about. */
export type QuestionQuery = z.infer<typeof querySchema>;

const placeSchema = z.object({
  cluster: name.optional(),
  namespace: name.optional(),
  target: z.object({ kind: name, name }).optional(),
  incidentId: name.optional(),
  team: name.optional(),
  alert: name.optional(),
});
/** What a question is about. With no field, it is about everything. */
export type QuestionPlace = z.infer<typeof placeSchema>;

export const subjectSchema = z.object({
  place: placeSchema.optional().describe('Absent until something is named. Empty for the whole cluster'),
  query: querySchema.optional().describe('The last question that was understood'),
  unconfirmed: z
    .object({ query: querySchema.optional(), place: placeSchema.optional(), name: name.optional() })
    .optional()
    .describe('What the answer asked back about. A yes, or the missing name, completes it'),
  awaiting: incidentCommandSchema.optional().describe('A command that waits for the id of its incident'),
});
export type ConversationSubject = z.infer<typeof subjectSchema>;

/** Such as `shop/cart`, `node/worker-1` or `INC-2`. Empty for the whole cluster. */
export function formatPlace({ incidentId, namespace, target, team, alert }: QuestionPlace): string {
  const path = [target?.kind === 'Node' ? 'node' : namespace, target?.name].filter(Boolean).join('/');
  return incidentId ?? (path || (alert ?? team ?? ''));
}
