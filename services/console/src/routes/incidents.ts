import { SEVERITIES } from '@dod/alerts';
import { OPEN_STATES, STATES } from '@dod/lifecycle';
import { diagnoses, incidents, observations, type Store } from '@dod/store';
import { eq, ilike, max, or, type SQL } from 'drizzle-orm';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { byNumber, matching, type Page, pageOf, paging, readPage, shown } from '../paging.ts';
import { incident, incidentDetail } from '../shapes/incident.ts';
import { anyOf, byIncidentId, identifier, incidentId } from '../shapes/values.ts';
import { readDetail, readIncident } from './incident-detail.ts';

const observation = z.object({ source: z.string().describe('As the evidence names it'), text: z.string() });

/** Each word must be the id, or occur in the title or the group. */
function searchFor(text = ''): (SQL | undefined)[] {
  return (text.match(/\S+/g) ?? []).map((word) => {
    const pattern = `%${word.replace(/[\\%_]/g, '\\$&')}%`;
    return or(
      eq(incidents.id, incidentId.parse(word)),
      ilike(incidents.title, pattern),
      ilike(incidents.groupKey, pattern),
    );
  });
}

export const incidentQuery = paging.extend({
  state: anyOf(STATES, { open: OPEN_STATES, all: STATES }),
  severity: anyOf(SEVERITIES),
  team: identifier.optional(),
  q: identifier.optional().describe('Words to find in the id, the title or the workload'),
});

export function listIncidents(
  store: Store,
  query: z.output<typeof incidentQuery>,
): Promise<Page<z.output<typeof incident>>> {
  const filters = (['state', 'severity', 'team'] as const).map((name) => matching(incidents[name], query[name]));
  const where = [...filters, ...searchFor(query.q)];
  return store.query((db) =>
    readPage(db, { table: incidents, shape: incident, where, order: byNumber(incidents.number) }, query),
  );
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
      result: pageOf(incident),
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
      result: incidentDetail,
    },
    ({ params }, { store }) => getIncident(store, params.id),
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
