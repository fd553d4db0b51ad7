// One act on many incidents. Each is decided and audited by itself, so one that has moved on does not stop the rest.

import { duration } from '@dod/config';
import { actOnIncident, createSilence } from '@dod/events';
import * as z from 'zod';
import { problemOf } from '../http/errors.ts';
import { type Call, route } from '../http/route.ts';
import { MAX_LIMIT } from '../paging.ts';
import { freeText, incidentId, written } from '../shapes/values.ts';

/** Silences that are made together share one review of their alerts. */
const AT_ONCE = 25;

const ids = z.array(incidentId).min(1).max(MAX_LIMIT);

export const bulkOutcome = z.object({
  done: z.array(z.string()),
  failed: z.array(z.object({ id: z.string(), error: z.string() })),
});

async function forEach(
  all: string[],
  { request, log }: Call,
  act: (id: string) => Promise<unknown>,
): Promise<z.infer<typeof bulkOutcome>> {
  const outcome: z.infer<typeof bulkOutcome> = { done: [], failed: [] };
  const left = [...new Set(all)];
  while (left.length > 0) {
    const some = left.splice(0, AT_ONCE);
    const results = await Promise.allSettled(some.map(act));
    for (const [index, id] of some.entries()) {
      const result = results[index];
      if (result?.status !== 'rejected') {
        outcome.done.push(id);
        continue;
      }
      const { code, error } = problemOf(result.reason, request, log);
      // In an outage, each of the rest would wait for the same time-out.
      for (const one of [id, ...(code === 'outage' ? left.splice(0) : [])]) outcome.failed.push({ id: one, error });
    }
  }
  return outcome;
}

export const bulkRoutes = [
  route(
    {
      method: 'post',
      path: '/incidents/ack',
      name: 'ackIncidents',
      summary: 'Take several incidents',
      role: 'operator',
      body: z.object({ ids, reason: freeText.optional() }),
      result: bulkOutcome,
    },
    ({ body }, call) => {
      const deed = { act: 'ack' as const, by: call.by, reason: written(body.reason, call.redact) };
      return forEach(body.ids, call, (id) => call.bus.ask(actOnIncident, { ...deed, incidentId: id }));
    },
  ),
  route(
    {
      method: 'post',
      path: '/incidents/silence',
      name: 'silenceIncidents',
      summary: 'Silence several incidents, each with a silence of its own',
      role: 'operator',
      body: z.object({ ids, duration, comment: freeText.default('') }),
      result: bulkOutcome,
    },
    ({ body }, call) => {
      const endsAt = call.clock().getTime() + body.duration;
      const silence = { by: call.by, matchers: [], endsAt, comment: call.redact(body.comment) };
      return forEach(body.ids, call, (id) => call.bus.ask(createSilence, { ...silence, incidentId: id }));
    },
  ),
];
