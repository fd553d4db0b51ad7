import {
  buildCheckpoint,
  buildRunReport,
  checkpointSchema,
  type RunState,
  runEventSchema,
  runReportSchema,
} from '@dod/procedures';
import { defineSchemaMessage, Refusal, text } from '@dod/runtime';
import { type Db, journal, procedureRuns, readProcedureRun, runs, type Store } from '@dod/store';
import { eq, inArray, sql } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import {
  columnFiltersSql,
  createPageSchema,
  orderByTime,
  paginationQuerySchema,
  pickColumns,
  readPage,
} from '../pagination.ts';
import { enumListSchema, idParamsSchema, incidentIdSchema, nameSchema } from '../schemas/common.ts';
import { journalEntrySchema, runDetailSchema, runSchema } from '../schemas/run.ts';

const storedRunSchema = runSchema.omit({ intent: true, rehearsal: true });

async function withIntents(db: Db, items: z.infer<typeof storedRunSchema>[]): Promise<z.infer<typeof runSchema>[]> {
  const ids = items.flatMap(({ id, procedure }) => (procedure ? [id] : []));
  const columns = {
    id: procedureRuns.runId,
    intent: sql<string>`binding ->> 'intent'`,
    rehearsal: sql<boolean>`binding ->> 'strategy' = 'fake'`,
  };
  const rows =
    ids.length > 0 ? await db.select(columns).from(procedureRuns).where(inArray(procedureRuns.runId, ids)) : [];
  return items.map((item) => ({ ...item, intent: null, rehearsal: false, ...rows.find(({ id }) => id === item.id) }));
}

export async function findRun(db: Db, id: string): Promise<z.infer<typeof runDetailSchema> | null> {
  const [found] = await withIntents(
    db,
    await db.select(pickColumns(runs, storedRunSchema)).from(runs).where(eq(runs.id, id)),
  );
  if (!found) return null;
  if (found.procedure) return { ...found, journal: [] };
  const entries = await db
    .select(pickColumns(journal, journalEntrySchema))
    .from(journal)
    .where(eq(journal.runId, id))
    .orderBy(journal.id);
  return { ...found, journal: entries };
}

export async function requireRun(store: Store, id: string): Promise<z.infer<typeof runDetailSchema>> {
  const found = await store.query((db) => findRun(db, id));
  if (!found) throw new Refusal('not_found', refusalMessages.noRun(id));
  return found;
}

export async function requireRunState(store: Store, id: string): Promise<RunState> {
  const stored = await store.query((db) => readProcedureRun(db, id));
  if (!stored) throw new Refusal('not_found', refusalMessages.noProcedureRun(id));
  return stored.state;
}

const procedureRunRoute = { role: 'viewer', params: idParamsSchema } as const;
const eventId = z
  .string()
  .regex(/^\d{1,15}$/, defineSchemaMessage(text('expected the id of an event', '应为事件流中的编号')));

export const runRoutes = [
  defineRoute('get', '/runs', {
    name: 'listRuns',
    summary: 'Runs of plans and procedures, newest first',
    role: 'viewer',
    query: paginationQuerySchema.extend({
      status: enumListSchema(runSchema.shape.status.options),
      incidentId: incidentIdSchema.optional(),
      procedure: nameSchema.optional(),
    }),
    result: createPageSchema(runSchema),
    async handle({ query }, { store }) {
      const where = columnFiltersSql(runs, query, ['status', 'incidentId', 'procedure']);
      const order = orderByTime(runs.startedAt, runs.id);
      const page = await readPage(store, { table: runs, shape: storedRunSchema, where, order }, query);
      return { ...page, items: await store.query((db) => withIntents(db, page.items)) };
    },
  }),
  defineRoute('get', '/runs/:id', {
    name: 'getRun',
    summary: 'One run, with the question that it waits at',
    role: 'viewer',
    params: idParamsSchema,
    result: runDetailSchema,
    handle: ({ params: { id } }, { store }) => requireRun(store, id),
  }),
  defineRoute('get', '/runs/:id/report', {
    ...procedureRunRoute,
    name: 'getRunReport',
    summary: "A procedure's report, at any stage of its run",
    result: runReportSchema,
    handle: async ({ params: { id } }, { store }) => buildRunReport(await requireRunState(store, id)),
  }),
  defineRoute('get', '/runs/:id/checkpoint', {
    ...procedureRunRoute,
    name: 'getRunCheckpoint',
    summary: "A procedure's progress, to resume from. It holds no secret",
    result: checkpointSchema,
    handle: async ({ params: { id } }, { store, clock }) => buildCheckpoint(await requireRunState(store, id), clock()),
  }),
  defineRoute('get', '/runs/:id/events', {
    ...procedureRunRoute,
    name: 'streamRunEvents',
    summary: "Server-sent events: a procedure's progress, from its start until it has ended",
    query: z.object({ after: eventId.optional().describe('As Last-Event-ID') }),
    streams: true,
    result: runEventSchema,
    async handle({ params: { id }, query }, { store, request, response, credential, followRun }) {
      const after = eventId.safeParse(request.get('Last-Event-ID') || query.after || '0');
      if (!after.success) throw new Refusal('invalid', refusalMessages.invalidEventId);
      await requireRun(store, id);
      await followRun(response, credential, id, Number(after.data));
      return undefined;
    },
  }),
];
