// What people do to an incident. The service that owns each decision makes it, and audits it.

import { duration } from '@dod/config';
import { actOnIncident, approvePlan, rejectPlan } from '@dod/events';
import { LIMITS, state } from '@dod/lifecycle';
import { formatDuration } from '@dod/runtime';
import * as z from 'zod';
import { type Route, route } from '../http/route.ts';
import { byIncidentId, freeText, identifier, written } from '../shapes/values.ts';

const withReason = z.object({ reason: freeText.optional() });
const outcome = z.object({ id: z.string(), state });

type Deed = ReturnType<typeof actOnIncident.input.parse>;

/** `fields` are what the deed needs beside a reason. Correlate checks the request as a whole. */
function act(name: Deed['act'], summary: string, fields: z.ZodRawShape = {}): Route {
  return route(
    {
      method: 'post',
      path: `/incidents/:id/${name}`,
      name: `${name}Incident`,
      summary,
      role: 'operator',
      params: byIncidentId,
      body: z.object({ ...fields, ...withReason.shape }),
      result: outcome,
    },
    async ({ params: { id }, body }, call) => {
      const deed = { ...body, incidentId: id, by: call.by, act: name, reason: written(body.reason, call.redact) };
      return { id, ...(await call.bus.ask(actOnIncident, deed as Deed)) };
    },
  );
}

export const actionRoutes = [
  route(
    {
      method: 'post',
      path: '/incidents/:id/approve',
      name: 'approvePlan',
      summary: 'Approve the plan that is waiting. Its decision says which role that takes',
      role: 'viewer',
      params: byIncidentId,
      body: withReason.extend({ planId: identifier }),
      result: outcome,
    },
    async ({ params: { id }, body: { planId, reason } }, call) => ({
      id,
      ...(await call.bus.ask(approvePlan, {
        incidentId: id,
        by: call.by,
        planId,
        reason: written(reason, call.redact),
      })),
    }),
  ),
  route(
    {
      method: 'post',
      path: '/incidents/:id/reject',
      name: 'rejectPlan',
      summary: 'Reject the plan that is waiting. It takes an operator',
      role: 'viewer',
      params: byIncidentId,
      body: withReason.extend({ planId: identifier.optional() }),
      result: outcome,
    },
    async ({ params: { id }, body: { planId, reason } }, call) => ({
      id,
      ...(await call.bus.ask(rejectPlan, {
        incidentId: id,
        by: call.by,
        planId,
        reason: written(reason, call.redact),
      })),
    }),
  ),
  act('ack', 'Take the incident, which stops its escalation'),
  act('assign', 'Hand the incident to someone, who is paged', { assignee: z.email().max(254) }),
  act('snooze', 'Hold back its pages for a while', { duration: duration.prefault(formatDuration(LIMITS.usualSnooze)) }),
  act('escalate', 'Page the next person in the chain now'),
  act('resolve', 'Mark the incident as resolved'),
  act('close', 'Close the incident for good'),
];
