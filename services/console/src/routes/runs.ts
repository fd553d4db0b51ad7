import { Refusal } from '@dod/runtime';
import { type Db, journal, runs } from '@dod/store';
import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { route } from '../http/route.ts';
import { byTime, matching, pageOf, paging, readPage, shown } from '../paging.ts';
import { journalEntry, run, runDetail } from '../shapes/run.ts';
import { anyOf, byId, incidentId } from '../shapes/values.ts';

export async function findRun(db: Db, planId: string): Promise<z.infer<typeof runDetail> | null> {
  const [found] = await db.select(shown(runs, run)).from(runs).where(eq(runs.planId, planId));
  if (!found) return null;
  const entries = await db
    .select(shown(journal, journalEntry))
    .from(journal)
    .where(eq(journal.planId, planId))
    .orderBy(journal.id);
  return { ...found, journal: entries };
}

export const runRoutes = [
  route(
    {
      method: 'get',
      path: '/runs',
      name: 'listRuns',
      summary: 'Runs of approved plans, newest first',
      role: 'viewer',
      query: paging.extend({ status: anyOf(run.shape.status.options), incidentId: incidentId.optional() }),
      result: pageOf(run),
    },
    ({ query }, { store }) => {
      const where = [matching(runs.status, query.status), matching(runs.incidentId, query.incidentId)];
      return store.query((db) =>
        readPage(db, { table: runs, shape: run, where, order: byTime(runs.startedAt, runs.planId) }, query),
      );
    },
  ),
  route(
    {
      method: 'get',
      path: '/runs/:id',
      name: 'getRun',
      summary: 'The run of one plan, with its journal',
      role: 'viewer',
      params: byId,
      result: runDetail,
    },
    async ({ params: { id } }, { store }) => {
      const found = await store.query((db) => findRun(db, id));
      if (!found) throw new Refusal('not_found', `There is no run of plan ${id}.`);
      return found;
    },
  ),
];
