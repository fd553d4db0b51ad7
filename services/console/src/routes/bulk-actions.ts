// One action on many incidents. Each is decided and audited separately, so one failure does not stop the rest.

import { durationSchema } from '@dod/config';
import { actOnIncidentRequest, createSilenceRequest } from '@dod/events';
import { equalsAnySql, incidents } from '@dod/store';
import { and, isNull } from 'drizzle-orm';
import * as z from 'zod';
import { toApiErrorBody } from '../http/errors.ts';
import { defineRoute, type RequestContext } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { MAX_PAGE_SIZE } from '../pagination.ts';
import { freeTextSchema, incidentIdSchema, redactOptionalText } from '../schemas/common.ts';

/** Silences that are made together share one review of their alerts. */
const BATCH_SIZE = 25;
/** Silences that arrive together share a transaction, so more of them can go at once. */
const SILENCE_BATCH_SIZE = 250;

const ids = z.array(incidentIdSchema).min(1).max(MAX_PAGE_SIZE);

export const bulkActionResultSchema = z.object({
  done: z.array(z.string()),
  failed: z.array(
    z.object({
      id: z.string(),
      error: z.string(),
      owner: z.string().optional().describe('Set if it was skipped because it is with someone else'),
    }),
  ),
});

async function applyToEach(
  all: string[],
  { request, log }: RequestContext,
  act: (id: string) => Promise<unknown>,
  batchSize = BATCH_SIZE,
): Promise<z.infer<typeof bulkActionResultSchema>> {
  const outcome: z.infer<typeof bulkActionResultSchema> = { done: [], failed: [] };
  const remaining = [...new Set(all)];
  while (remaining.length > 0) {
    const batch = remaining.splice(0, batchSize);
    const results = await Promise.allSettled(batch.map(act));
    for (const [index, id] of batch.entries()) {
      const result = results[index];
      if (result?.status !== 'rejected') {
        outcome.done.push(id);
        continue;
      }
      const { code, error } = toApiErrorBody(result.reason, request, log);
      // In an outage, each of the rest would wait for the same time-out.
      for (const one of [id, ...(code === 'outage' ? remaining.splice(0) : [])])
        outcome.failed.push({ id: one, error });
    }
  }
  return outcome;
}

/** The colleague who has acknowledged each open incident, or to whom it is assigned. */
async function readOtherOwners({ store, by }: RequestContext, all: string[]): Promise<Map<string, string>> {
  const { id, ackedBy, assignee, endedAt } = incidents;
  const rows = await store.query((db) =>
    db
      .select({ id, ackedBy, assignee })
      .from(incidents)
      .where(and(equalsAnySql(id, all), isNull(endedAt))),
  );
  return new Map(
    rows.flatMap((row) => {
      const owner = row.ackedBy ?? row.assignee;
      return owner && owner.toLowerCase() !== by.name.toLowerCase() ? [[row.id, owner]] : [];
    }),
  );
}

export const bulkActionRoutes = [
  defineRoute('post', '/incidents/ack', {
    name: 'ackIncidents',
    action: 'incident.ack',
    summary: 'Take several incidents. Those that someone else has acknowledged or is assigned are skipped',
    role: 'operator',
    body: z.object({ ids, reason: freeTextSchema.optional() }),
    result: bulkActionResultSchema,
    async handle({ body }, call) {
      const action = {
        act: 'ack' as const,
        unlessOwned: true,
        by: call.by,
        reason: redactOptionalText(body.reason, call.redact),
      };
      const owners = await readOtherOwners(call, body.ids);
      const free = body.ids.filter((id) => !owners.has(id));
      const { done, failed } = await applyToEach(free, call, (id) =>
        call.bus.ask(actOnIncidentRequest, { ...action, incidentId: id }),
      );
      const skipped = [...owners].map(([id, owner]) => ({ id, owner, error: refusalMessages.ownedBy(owner).en }));
      return { done, failed: [...failed, ...skipped] };
    },
  }),
  defineRoute('post', '/incidents/silence', {
    name: 'silenceIncidents',
    action: 'silence.create',
    summary: 'Silence several incidents, each with a silence of its own',
    role: 'operator',
    body: z.object({ ids, duration: durationSchema, comment: freeTextSchema.default('') }),
    result: bulkActionResultSchema,
    handle({ body }, call) {
      const endsAt = call.clock().getTime() + body.duration;
      const silence = { by: call.by, matchers: [], endsAt, comment: call.redact(body.comment) };
      return applyToEach(
        body.ids,
        call,
        (id) => call.bus.ask(createSilenceRequest, { ...silence, incidentId: id }),
        SILENCE_BATCH_SIZE,
      );
    },
  }),
];
