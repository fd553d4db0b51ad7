import { checkpoint, checkpointOf, type RunState, reportOf, runEvent, runReport } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import { type Db, journal, readProcedureRun, runs, type Store } from '@dod/store';
import { eq } from 'drizzle-orm';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { byTime, matching, pageOf, paging, readPage, shown } from '../paging.ts';
import { journalEntry, run, runDetail } from '../shapes/run.ts';
import { byId, identifier, incidentId, wordsAmong } from '../shapes/values.ts';

export async function findRun(db: Db, id: string): Promise<z.infer<typeof runDetail> | null> {
  const [found] = await db.select(shown(runs, run)).from(runs).where(eq(runs.id, id));
  if (!found) return null;
  if (found.procedure) return { ...found, journal: [] };
  const entries = await db
    .select(shown(journal, journalEntry))
    .from(journal)
    .where(eq(journal.runId, id))
    .orderBy(journal.id);
  return { ...found, journal: entries };
}

export async function requireRun(store: Store, id: string): Promise<z.infer<typeof runDetail>> {
  const found = await store.query((db) => findRun(db, id));
  if (!found) throw new Refusal('not_found', `There is no run ${id}. See dod runs.`);
  return found;
}

async function requireState(store: Store, id: string): Promise<RunState> {
  const stored = await store.query((db) => readProcedureRun(db, id));
  if (!stored) throw new Refusal('not_found', `There is no run ${id} of a procedure. See dod runs.`);
  return stored.state;
}

const ofProcedure = { method: 'get', role: 'viewer', params: byId } as const;
const eventId = z.string().regex(/^\d{1,15}$/, 'expected the id of an event');

export const runRoutes = [
  route(
    {
      method: 'get',
      path: '/runs',
      name: 'listRuns',
      summary: 'Runs of plans and procedures, newest first',
      role: 'viewer',
      query: paging.extend({
        status: wordsAmong(run.shape.status.options),
        incidentId: incidentId.optional(),
        procedure: identifier.optional(),
      }),
      result: pageOf(run),
    },
    ({ query }, { store }) => {
      const where = [
        matching(runs.status, query.status),
        matching(runs.incidentId, query.incidentId),
        matching(runs.procedure, query.procedure),
      ];
      return store.query((db) =>
        readPage(db, { table: runs, shape: run, where, order: byTime(runs.startedAt, runs.id) }, query),
      );
    },
  ),
  route(
    {
      method: 'get',
      path: '/runs/:id',
      name: 'getRun',
      summary: 'One run, with the question that it waits at',
      role: 'viewer',
      params: byId,
      result: runDetail,
    },
    ({ params: { id } }, { store }) => requireRun(store, id),
  ),
  route(
    {
      ...ofProcedure,
      path: '/runs/:id/report',
      name: 'getRunReport',
      summary: "A procedure's report, at any stage of its run",
      result: runReport,
    },
    async ({ params: { id } }, { store }) => reportOf(await requireState(store, id)),
  ),
  route(
    {
      ...ofProcedure,
      path: '/runs/:id/checkpoint',
      name: 'getRunCheckpoint',
      summary: "A procedure's progress, to resume from. It holds no secret",
      result: checkpoint,
    },
    async ({ params: { id } }, { store, clock }) => checkpointOf(await requireState(store, id), clock()),
  ),
  route(
    {
      ...ofProcedure,
      path: '/runs/:id/events',
      name: 'streamRunEvents',
      summary: "Server-sent events: a procedure's progress, from its start until it has ended",
      query: z.object({ after: eventId.optional().describe('As Last-Event-ID') }),
      streams: true,
      result: runEvent,
    },
    async ({ params: { id }, query }, { store, request, response, credential, followRun }) => {
      const after = eventId.safeParse(request.get('Last-Event-ID') || query.after || '0');
      if (!after.success) throw new Refusal('invalid', 'Last-Event-ID is not the id of an event.');
      await requireRun(store, id);
      await followRun(response, credential, id, Number(after.data));
      return undefined;
    },
  ),
];
