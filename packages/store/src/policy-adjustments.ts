// Threshold tunings and autonomy fallbacks, which override the configuration file.
import { desc, eq, isNull } from 'drizzle-orm';
import { type AutonomyFallback, autonomyFallbacks, type Tuning, tunings } from './schema/index.ts';
import type { Db } from './transaction.ts';

/** The latest applied step of each threshold. */
export function listAppliedThresholdTunings(db: Db): Promise<Tuning[]> {
  return db
    .selectDistinctOn([tunings.team, tunings.threshold])
    .from(tunings)
    .where(eq(tunings.status, 'applied'))
    .orderBy(tunings.team, tunings.threshold, desc(tunings.id));
}

export function listActiveAutonomyFallbacks(db: Db): Promise<AutonomyFallback[]> {
  return db.select().from(autonomyFallbacks).where(isNull(autonomyFallbacks.liftedAt));
}
