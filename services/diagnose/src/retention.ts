import { diagnoses, incidents, observations } from '@dod/store';
import { eq, inArray, lt } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

const BATCH = 1000;

/** Deletes the observations of incidents that ended long ago; their reports keep the quotes. Returns whether it found any. */
export function deleteOldObservations({ store, config, clock }: Dependencies): Promise<boolean> {
  const cutOff = new Date(clock().getTime() - config.retention.observations);
  return store.query(async (db) => {
    const old = db
      .select({ id: observations.diagnosisId })
      .from(observations)
      .innerJoin(diagnoses, eq(diagnoses.id, observations.diagnosisId))
      .innerJoin(incidents, eq(incidents.id, diagnoses.incidentId))
      .where(lt(incidents.endedAt, cutOff))
      .limit(BATCH);
    return Boolean((await db.delete(observations).where(inArray(observations.diagnosisId, old))).rowCount);
  });
}
