import { configSchema } from '@dod/config';
import { formatPlanSteps } from '@dod/procedures';
import { diagnoses, incidents, observations, type Store } from '@dod/store';
import { eq, max } from 'drizzle-orm';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { conditionsFor, incidentFilters } from '../incident-filters.ts';
import { byNumber, type Page, pageOf, paging, readPage, shown } from '../paging.ts';
import { withRootCauses } from '../root-causes.ts';
import { incident, incidentDetail, listedIncident } from '../shapes/incident.ts';
import { byIncidentId } from '../shapes/values.ts';
import { readDetail, readIncident } from './incident-detail.ts';

export const observation = z.object({ source: z.string().describe('As the evidence names it'), text: z.string() });

export const incidentQuery = paging.extend(incidentFilters.shape);

export function listIncidents(
  store: Store,
  query: z.output<typeof incidentQuery>,
): Promise<Page<z.output<typeof listedIncident>>> {
  const where = conditionsFor(query);
  return store.query(async (db) => {
    const page = await readPage(
      db,
      { table: incidents, shape: incident, where, order: byNumber(incidents.number) },
      query,
    );
    return { ...page, items: await withRootCauses(db, page.items) };
  });
}

/** One snapshot, so that the state, the plan and the history agree with each other. */
export const getIncident = (store: Store, id: string): Promise<z.output<typeof incidentDetail>> =>
  store.query((db) =>
    db.transaction((snapshot) => readDetail(snapshot, id), {
      isolationLevel: 'repeatable read',
      accessMode: 'read only',
    }),
  );

export const incidentRoutes = [
  route(
    {
      method: 'get',
      path: '/incidents',
      name: 'listIncidents',
      summary: 'Incidents, newest first',
      role: 'viewer',
      query: incidentQuery,
      result: pageOf(listedIncident),
    },
    ({ query }, { store }) => listIncidents(store, query),
  ),
  route(
    {
      method: 'get',
      path: '/incidents/:id',
      name: 'getIncident',
      summary: 'One incident, with its alerts, diagnosis, decision, plan and history',
      role: 'viewer',
      params: byIncidentId,
      query: z.object({
        language: configSchema.shape.language.unwrap().default('en').describe("Of the plan's descriptions"),
      }),
      result: incidentDetail,
    },
    async ({ params, query }, { store }) => {
      const { plan, ...rest } = await getIncident(store, params.id);
      return {
        ...rest,
        plan: plan && { ...plan, descriptions: formatPlanSteps(plan).map((step) => step[query.language]) },
      };
    },
  ),
  route(
    {
      method: 'get',
      path: '/incidents/:id/observations',
      name: 'listObservations',
      summary: 'The redacted text that the latest diagnosis quotes from, on one page',
      role: 'viewer',
      params: byIncidentId,
      result: pageOf(observation),
    },
    ({ params: { id } }, { store }) =>
      store.query(async (db) => {
        await readIncident(db, id);
        const latest = db
          .select({ id: max(diagnoses.id) })
          .from(diagnoses)
          .where(eq(diagnoses.incidentId, id));
        const items = await db
          .select(shown(observations, observation))
          .from(observations)
          .where(eq(observations.diagnosisId, latest))
          .orderBy(observations.source);
        return { items, total: items.length, next: null };
      }),
  ),
];
