import { alertSubjectSchema, severitySchema } from '@dod/alerts';
import { reportSchema } from '@dod/investigation';
import { agentStateSchema, incidentStateSchema } from '@dod/lifecycle';
import { decisionSchema } from '@dod/policy';
import { planSchema } from '@dod/procedures';
import { principalSchema } from '@dod/teams';
import * as z from 'zod';
import { MAX_PAGE_SIZE } from '../pagination.ts';
import { alertSchema } from './alert.ts';
import { labelsSchema, timeSchema } from './common.ts';
import { modelUsageSchema } from './model-usage.ts';
import { runDetailSchema } from './run.ts';

export const incidentSchema = z.object({
  id: z.string(),
  state: incidentStateSchema,
  title: z.string(),
  severity: severitySchema,
  team: z.string().nullable(),
  cluster: z.string(),
  namespace: z.string().nullable(),
  subject: alertSubjectSchema.nullable(),
  labels: labelsSchema,
  version: z.int().describe('Rises with each entry in the history'),
  createdAt: timeSchema,
  stateSince: timeSchema,
  deadline: timeSchema.nullable().describe('When dod-agent next acts on it by itself'),
  alertCount: z.int(),
  firingCount: z.int(),
  ackedBy: z.string().nullable(),
  ackedUntil: timeSchema.nullable(),
  assignee: z.string().nullable().describe('Who is paged in place of whoever is on duty'),
  snoozedUntil: timeSchema.nullable(),
  silencedUntil: timeSchema.nullable(),
  flapping: z.boolean(),
  signalLost: z.boolean().describe('Its alerts ended, but the fault is still there'),
  clearBy: timeSchema
    .nullable()
    .describe('Set while a fix is applied and its alerts have yet to clear: when they must have'),
  resolution: z.enum(['verified', 'recovered', 'expired', 'person']).nullable(),
  parentId: z.string().nullable().describe('The incident with the same fault that speaks for this one'),
  planId: z.string().nullable(),
  planStatus: z.enum(['awaits_approval', 'awaits_consent', 'settled']).nullable(),
  consentAt: timeSchema.nullable().describe('When a plan that awaits consent runs, unless someone objects'),
  agent: agentStateSchema.nullable().describe('The work of the agent executor, if it is on and a fix was approved'),
});

export const listedIncidentSchema = incidentSchema.extend({
  cause: z
    .string()
    .nullable()
    .describe('Of the first finding of its diagnosis. Null without one, or if it was called incorrect'),
  rootCause: z.string().nullable().describe('That finding in words, or the cause that a person gave in its place'),
});

export const relatedIncidentSchema = incidentSchema.pick({ id: true, state: true, title: true });

export const historyEntrySchema = z.object({
  version: z.int(),
  at: timeSchema,
  event: z.string(),
  from: incidentStateSchema.nullable(),
  to: incidentStateSchema.describe('The same as `from` in a note'),
  reason: z.string(),
  reasonZh: z.string().nullable().describe('The reason in Chinese; null in an entry from before 0.3.0'),
  actor: z.string(),
});

export const approvalSchema = z.object({
  approver: z.string(),
  role: principalSchema.shape.role.nullable(),
  unattended: z.boolean(),
  createdAt: timeSchema,
});

const planDetail = planSchema.extend({
  createdAt: timeSchema,
  descriptions: z.array(z.string()).describe('Each action in words'),
  approval: approvalSchema.nullable(),
  run: runDetailSchema.nullable(),
});

export const notificationDeliverySchema = z.object({
  channel: z.string(),
  recipient: z.string().nullable().describe('In a chat: an email address, or the id of a group'),
  status: z.string().describe('`owed`, `delivered`, `failed`, or `superseded` by a later page'),
  attempts: z.int(),
  deliveredAt: timeSchema.nullable(),
  error: z.string().nullable(),
});

export const notificationSchema = z.object({
  id: z.int(),
  version: z.int().describe('The history entry that it announces'),
  createdAt: timeSchema,
  kind: z.enum(['page', 'card', 'digest']),
  event: z.string(),
  deliveries: z.array(notificationDeliverySchema),
});

export const announcedHistoryEntrySchema = historyEntrySchema.extend({ notifications: z.array(notificationSchema) });

export const feedbackSchema = z.object({
  createdAt: timeSchema,
  author: z.string(),
  verdict: z.enum(['helpful', 'not_helpful', 'incorrect']).nullable(),
  shouldEscalate: z.boolean().nullable().describe('Whether the plan should have waited for a person'),
  actualRootCause: z.string().nullable(),
  actualResolution: z.string().nullable(),
  comment: z.string().nullable(),
});

export const noteSchema = z.object({ id: z.int(), createdAt: timeSchema, author: z.string(), text: z.string() });

export const ticketSchema = z.object({
  key: z.string().nullable().describe('Null until the tracker has taken it'),
  url: z.string().nullable(),
  error: z.string().nullable().describe('Why the last attempt to write it failed'),
});

const correctionSchema = feedbackSchema
  .pick({ author: true, createdAt: true, actualRootCause: true, actualResolution: true })
  .extend({
    incorrect: z.boolean().describe('Whether the latest verdict on the diagnosis is `incorrect`'),
  });

const episodeSchema = z.object({
  startedAt: timeSchema,
  endedAt: timeSchema.nullable(),
  outcome: historyEntrySchema.nullable().describe('The entry that ended it'),
  diagnosisId: z.int().nullable(),
  diagnosis: reportSchema
    .pick({ findings: true })
    .nullable()
    .describe('Its latest that names a cause, or else its latest'),
  correction: correctionSchema.nullable(),
  plans: z.array(planDetail),
});

export const incidentDetailSchema = incidentSchema.extend({
  alerts: z.array(alertSchema).describe(`Up to ${MAX_PAGE_SIZE}. /alerts?incidentId= has them all`),
  diagnosisId: z.int().nullable(),
  diagnosis: reportSchema.nullable().describe('The latest. Once the incident has ended, the latest that names a cause'),
  correction: correctionSchema
    .nullable()
    .describe('What people said against that diagnosis. It outranks the diagnosis'),
  recommendations: reportSchema.shape.recommendations.describe(
    "The diagnosis's, unless it is incorrect or its fix was rejected",
  ),
  decision: decisionSchema.nullable(),
  plan: planDetail.nullable().describe('The present one. Once the incident has ended, the last that it had'),
  episodes: z.array(episodeSchema).describe('Oldest first. Each reopening begins another'),
  history: z.array(historyEntrySchema).describe(`Oldest first. The latest ${MAX_PAGE_SIZE}, unless history=all`),
  historyTotal: z.int(),
  historyNext: z
    .string()
    .nullable()
    .describe('Pass it as `after` to /incidents/:id/history. Null if no entry is left out'),
  parent: relatedIncidentSchema.nullable(),
  linked: z.array(relatedIncidentSchema).describe('The incidents that this one speaks for'),
  notifications: z
    .array(notificationSchema)
    .describe(`Those of the entries in \`history\`. The latest ${MAX_PAGE_SIZE}, unless history=all`),
  ticket: ticketSchema.nullable(),
  feedback: z.array(feedbackSchema),
  notes: z.array(noteSchema),
  modelUsage: modelUsageSchema,
});
