// A model's opinions, kept by the evidence that they were formed on.
import type { ClusterAlert } from '@dod/cluster';
import type { ModelDiagnosis, Report } from '@dod/investigation';
import { fingerprintEvidence } from '@dod/reasoning';
import { type Incident, modelOpinionCache, type Tx } from '@dod/store';
import { and, eq, gt, lte } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';

/** The team is part of the fingerprint, because it chooses the tools and the hints. */
export const getModelOpinionCacheKey = ({ groupKey, team }: Incident, report: Report, alerts: ClusterAlert[]): string =>
  fingerprintEvidence(JSON.stringify([groupKey, team]), { report, alerts });

export async function findCachedModelOpinion(
  { store, config, clock }: Dependencies,
  fingerprint: string,
): Promise<{ incidentId: string; opinion: ModelDiagnosis } | undefined> {
  const since = new Date(clock().getTime() - config.investigation.reuse_for);
  const [row] = await store.query((db) =>
    db
      .select()
      .from(modelOpinionCache)
      .where(and(eq(modelOpinionCache.fingerprint, fingerprint), gt(modelOpinionCache.createdAt, since))),
  );
  return row;
}

export async function cacheModelOpinion(
  tx: Tx,
  fingerprint: string,
  incidentId: string,
  opinion: ModelDiagnosis,
): Promise<void> {
  const { db, now, config } = tx;
  const row = { fingerprint, incidentId, opinion, createdAt: now };
  await db
    .delete(modelOpinionCache)
    .where(lte(modelOpinionCache.createdAt, new Date(now.getTime() - config.investigation.reuse_for)));
  await db
    .insert(modelOpinionCache)
    .values(row)
    .onConflictDoUpdate({ target: modelOpinionCache.fingerprint, set: row });
}
