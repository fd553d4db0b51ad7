import { configSchema } from '@dod/config';
import type { Language } from '@dod/runtime';
import { incidents, observations, type Store } from '@dod/store';
import { eq } from 'drizzle-orm';
import * as z from 'zod';
import { getAnswerLanguage } from '../http/answer-language.ts';
import { defineRoute } from '../http/route.ts';
import { buildIncidentConditions, incidentFiltersSchema } from '../incident-filters.ts';
import {
  createPageSchema,
  orderByNumber,
  type Page,
  paginationQuerySchema,
  pickColumns,
  readPage,
} from '../pagination.ts';
import { withRootCauses } from '../root-causes.ts';
import { incidentIdParamsSchema } from '../schemas/common.ts';
import {
  announcedHistoryEntrySchema,
  incidentDetailSchema,
  incidentSchema,
  listedIncidentSchema,
} from '../schemas/incident.ts';
import { type HistoryExtent, readHistoryPage } from './incident-history.ts';
import { findDiagnosisId, readIncidentDetail, requireIncident } from './read-incident-detail.ts';

export const observationSchema = z.object({
  source: z.string().describe('As the evidence names it, or the `result` of a tool call'),
  text: z.string(),
});

export const incidentQuerySchema = paginationQuerySchema.extend(incidentFiltersSchema.shape);

export async function listIncidents(
  store: Store,
  query: z.output<typeof incidentQuerySchema>,
  caller: string,
): Promise<Page<z.output<typeof listedIncidentSchema>>> {
  const where = buildIncidentConditions(query, caller);
  const listing = { table: incidents, shape: incidentSchema, where, order: orderByNumber(incidents.number) };
  const page = await readPage(store, listing, query);
  return { ...page, items: await store.query((db) => withRootCauses(db, page.items)) };
}

/** One snapshot, so that the state, the plan and the history agree with each other. */
export const readIncidentDetailSnapshot = (
  store: Store,
  id: string,
  language: Language = 'en',
  extent: HistoryExtent = 'latest',
): Promise<z.output<typeof incidentDetailSchema>> =>
  store.query((db) =>
    db.transaction((snapshot) => readIncidentDetail(snapshot, id, language, extent), {
      isolationLevel: 'repeatable read',
      accessMode: 'read only',
    }),
  );

export const incidentRoutes = [
  defineRoute('get', '/incidents', {
    name: 'listIncidents',
    summary: 'Incidents, newest first',
    role: 'viewer',
    query: incidentQuerySchema,
    result: createPageSchema(listedIncidentSchema),
    handle: ({ query }, { store, by }) => listIncidents(store, query, by.name),
  }),
  defineRoute('get', '/incidents/:id', {
    name: 'getIncident',
    summary: 'One incident, with its alerts, diagnosis, decision, plan and history',
    role: 'viewer',
    params: incidentIdParamsSchema,
    query: z.object({
      language: configSchema.shape.language.unwrap().optional().describe("Of the plan's descriptions. Default: en"),
      history: z.enum(['latest', 'all']).default('latest').describe('`all` gives the whole history, however long'),
    }),
    result: incidentDetailSchema,
    handle: ({ params, query }, { store, request }) =>
      readIncidentDetailSnapshot(store, params.id, query.language ?? getAnswerLanguage(request), query.history),
  }),
  defineRoute('get', '/incidents/:id/history', {
    name: 'listIncidentHistory',
    summary: 'Its history, newest first, with the notifications of each entry',
    role: 'viewer',
    params: incidentIdParamsSchema,
    query: paginationQuerySchema,
    result: createPageSchema(announcedHistoryEntrySchema),
    handle: ({ params: { id }, query }, { store }) =>
      store.query(async (db) => {
        await requireIncident(db, id);
        return readHistoryPage(db, id, query);
      }),
  }),
  defineRoute('get', '/incidents/:id/observations', {
    name: 'listObservations',
    summary: 'The redacted text that its diagnosis quotes from, and what each tool call of a model gave, on one page',
    role: 'viewer',
    params: incidentIdParamsSchema,
    result: createPageSchema(observationSchema),
    handle: ({ params: { id } }, { store }) =>
      store.query(async (db) => {
        await requireIncident(db, id);
        const diagnosisId = (await findDiagnosisId(db, id)) ?? 0;
        const items = await db
          .select(pickColumns(observations, observationSchema))
          .from(observations)
          .where(eq(observations.diagnosisId, diagnosisId))
          .orderBy(observations.source);
        return { items, total: items.length, next: null };
      }),
  }),
];
