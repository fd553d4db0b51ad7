import {
  equalsAnySql,
  getRetentionCutOff,
  incidentEndedBeforeSql,
  journal,
  procedureRuns,
  runEvents,
  runs,
} from '@dod/store';
import { and, isNull, lt, sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

/** One run's journal may have thousands of rows. */
const RUN_BATCH = 20;

/** Deletes runs that ended long ago, as did their incident. Returns whether there may be more. */
export async function deleteOldRuns(dependencies: Dependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'runs');
  if (!cutOff) return false;
  return dependencies.store.transaction(async ({ db }) => {
    const hasMoreToDelete = sql`(${runs.planId} is null or exists (select from ${journal} where run_id = ${runs.id}))`;
    // Resuming a run takes the same lock, so a run is never deleted as it starts again.
    const old = await db
      .select({ id: runs.id })
      .from(runs)
      .where(and(lt(runs.endedAt, cutOff), incidentEndedBeforeSql(runs.incidentId, cutOff), hasMoreToDelete))
      .limit(RUN_BATCH)
      .for('update', { skipLocked: true });
    const ids = old.map(({ id }) => id);
    for (const table of [journal, runEvents, procedureRuns])
      await db.delete(table).where(equalsAnySql(table.runId, ids));
    // A plan's run keeps its own row for as long as its approval. An approval without a run would be run again.
    await db.delete(runs).where(and(equalsAnySql(runs.id, ids), isNull(runs.planId)));
    return ids.length === RUN_BATCH;
  });
}
