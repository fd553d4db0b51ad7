// What people do to an incident. The service that owns each decision makes it, and audits it.

import { durationSchema } from '@dod/config';
import { actOnIncidentRequest, approvePlanRequest, rejectPlanRequest } from '@dod/events';
import { incidentStateSchema, LIFECYCLE_LIMITS } from '@dod/lifecycle';
import { formatDuration } from '@dod/runtime';
import * as z from 'zod';
import { defineRoute, type RequestContext, type Route } from '../http/route.ts';
import { freeTextSchema, incidentIdParamsSchema, nameSchema, redactOptionalText } from '../schemas/common.ts';

const withReason = z.object({ reason: freeTextSchema.optional() });
const outcome = z.object({ id: z.string(), state: incidentStateSchema });

type ActionRequest = ReturnType<typeof actOnIncidentRequest.input.parse>;

/** What every request about an incident says: which one, who asks, and why. */
function requestFields(
  incidentId: string,
  reason: string | undefined,
  { by, redact }: RequestContext,
): Pick<ActionRequest, 'incidentId' | 'by' | 'reason'> {
  return { incidentId, by, reason: redactOptionalText(reason, redact) };
}

/** `fields` are the action's body fields besides `reason`. Correlate validates the whole request. */
function defineActionRoute(name: ActionRequest['act'], summary: string, fields: z.ZodRawShape = {}): Route {
  return defineRoute('post', `/incidents/:id/${name}`, {
    name: `${name}Incident`,
    action: `incident.${name}`,
    summary,
    role: 'operator',
    params: incidentIdParamsSchema,
    body: z.object({ ...fields, ...withReason.shape }),
    result: outcome,
    async handle({ params: { id }, body }, call) {
      const action = { ...body, ...requestFields(id, body.reason, call), act: name };
      return { id, ...(await call.bus.ask(actOnIncidentRequest, action as ActionRequest)) };
    },
  });
}

export const incidentActionRoutes = [
  defineRoute('post', '/incidents/:id/approve', {
    name: 'approvePlan',
    summary: 'Approve the plan that is waiting. Its decision says which role that takes',
    role: 'viewer',
    params: incidentIdParamsSchema,
    body: withReason.extend({ planId: nameSchema }),
    result: outcome,
    handle: async ({ params: { id }, body: { planId, reason } }, call) => ({
      id,
      ...(await call.bus.ask(approvePlanRequest, { ...requestFields(id, reason, call), planId })),
    }),
  }),
  defineRoute('post', '/incidents/:id/reject', {
    name: 'rejectPlan',
    summary: 'Reject the plan that is waiting. It takes an operator',
    role: 'viewer',
    params: incidentIdParamsSchema,
    body: withReason.extend({ planId: nameSchema.optional() }),
    result: outcome,
    handle: async ({ params: { id }, body: { planId, reason } }, call) => ({
      id,
      ...(await call.bus.ask(rejectPlanRequest, { ...requestFields(id, reason, call), planId })),
    }),
  }),
  defineActionRoute('ack', 'Take the incident, which stops its escalation', {
    unlessOwned: z.boolean().optional().describe('Refuse if someone else has acknowledged it'),
  }),
  defineActionRoute('assign', 'Hand the incident to someone, who is paged', { assignee: z.email().max(254) }),
  defineActionRoute('snooze', 'Hold back its pages for a while', {
    duration: durationSchema.prefault(formatDuration(LIFECYCLE_LIMITS.usualSnooze)),
  }),
  defineActionRoute('escalate', 'Page the next person in the chain now'),
  defineActionRoute('resolve', 'Mark the incident as resolved'),
  defineActionRoute('close', 'Close the incident for good'),
];
