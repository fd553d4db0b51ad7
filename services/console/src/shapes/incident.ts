import { severity, subject } from '@dod/alerts';
import { report } from '@dod/investigation';
import { agentWork, state } from '@dod/lifecycle';
import { decision } from '@dod/policy';
import { plan } from '@dod/procedures';
import { principal } from '@dod/teams';
import * as z from 'zod';
import { MAX_LIMIT } from '../paging.ts';
import { alert } from './alert.ts';
import { modelUsage } from './model-usage.ts';
import { runDetail } from './run.ts';
import { labels, time } from './values.ts';

export const incident = z.object({
  id: z.string(),
  state,
  title: z.string(),
  severity,
  team: z.string().nullable(),
  cluster: z.string(),
  namespace: z.string().nullable(),
  subject: subject.nullable(),
  labels,
  version: z.int().describe('Rises with each entry in the history'),
  createdAt: time,
  stateSince: time,
  deadline: time.nullable().describe('When dod-agent next acts on it by itself'),
  alertCount: z.int(),
  firingCount: z.int(),
  ackedBy: z.string().nullable(),
  ackedUntil: time.nullable(),
  assignee: z.string().nullable().describe('Who is paged in place of whoever is on duty'),
  snoozedUntil: time.nullable(),
  silencedUntil: time.nullable(),
  flapping: z.boolean(),
  signalLost: z.boolean().describe('Its alerts ended, but the fault is still there'),
  resolution: z.enum(['verified', 'recovered', 'expired', 'person']).nullable(),
  parentId: z.string().nullable().describe('The incident with the same fault that speaks for this one'),
  planId: z.string().nullable(),
  planStatus: z.enum(['awaits_approval', 'awaits_consent', 'settled']).nullable(),
  consentAt: time.nullable().describe('When a plan that awaits consent runs, unless someone objects'),
  agent: agentWork.nullable().describe('The work of the agent executor, if it is on and a fix was approved'),
});

export const listedIncident = incident.extend({
  cause: z.string().nullable().describe('Of the first finding of its latest diagnosis. Null without one'),
  rootCause: z.string().nullable().describe('That finding in words'),
});

export const relative = incident.pick({ id: true, state: true, title: true });

export const historyEntry = z.object({
  version: z.int(),
  at: time,
  event: z.string(),
  from: state.nullable(),
  to: state.describe('The same as `from` in a note'),
  reason: z.string(),
  reasonZh: z.string().nullable().describe('The reason in Chinese; null in an entry from before 0.3.0'),
  actor: z.string(),
});

export const approval = z.object({
  approver: z.string(),
  role: principal.shape.role.nullable(),
  unattended: z.boolean(),
  createdAt: time,
});

const planDetail = plan.extend({
  createdAt: time,
  descriptions: z.array(z.string()).describe('Each action in words'),
  approval: approval.nullable(),
  run: runDetail.nullable(),
});

export const delivery = z.object({
  channel: z.string(),
  recipient: z.string().nullable().describe('In a chat: an email address, or the id of a group'),
  status: z.string().describe('`owed`, `delivered`, `failed`, or `superseded` by a later page'),
  attempts: z.int(),
  deliveredAt: time.nullable(),
  error: z.string().nullable(),
});

export const notification = z.object({
  id: z.int(),
  version: z.int().describe('The history entry that it announces'),
  createdAt: time,
  kind: z.enum(['page', 'card', 'digest']),
  event: z.string(),
  deliveries: z.array(delivery),
});

export const feedbackEntry = z.object({
  createdAt: time,
  author: z.string(),
  verdict: z.enum(['helpful', 'not_helpful', 'incorrect']).nullable(),
  shouldEscalate: z.boolean().nullable().describe('Whether the plan should have waited for a person'),
  actualRootCause: z.string().nullable(),
  actualResolution: z.string().nullable(),
  comment: z.string().nullable(),
});

export const note = z.object({ id: z.int(), createdAt: time, author: z.string(), text: z.string() });

export const ticket = z.object({
  key: z.string().nullable().describe('Null until the tracker has taken it'),
  url: z.string().nullable(),
  error: z.string().nullable().describe('Why the last attempt to write it failed'),
});

export const incidentDetail = incident.extend({
  alerts: z.array(alert).describe(`Up to ${MAX_LIMIT}. /alerts?incidentId= has them all`),
  diagnosis: report.nullable(),
  decision: decision.nullable(),
  plan: planDetail.nullable(),
  history: z.array(historyEntry),
  parent: relative.nullable(),
  linked: z.array(relative).describe('The incidents that this one speaks for'),
  notifications: z.array(notification),
  ticket: ticket.nullable(),
  feedback: z.array(feedbackEntry),
  notes: z.array(note),
  modelUsage,
});
