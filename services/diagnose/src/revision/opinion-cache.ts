// A model's opinions, kept by the evidence that they were formed on.
import type { Alert } from '@dod/cluster';
import type { Opinion, Report } from '@dod/investigation';
import { fingerprintEvidence } from '@dod/reasoning';
import { type Incident, opinions, type Tx } from '@dod/store';
import { and, eq, gt, lte } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';

/** The team is part of the fingerprint, because it chooses the tools and the hints. */
export const opinionCacheKey = ({ groupKey, team }: Incident, report: Report, alerts: Alert[]): string =>
  fingerprintEvidence(JSON.stringify([groupKey, team]), { report, alerts });

export async function findCachedOpinion(
  { store, config, clock }: Dependencies,
  fingerprint: string,
): Promise<{ incidentId: string; opinion: Opinion } | undefined> {
  const since = new Date(clock().getTime() - config.investigation.reuse_for);
  const [row] = await store.query((db) =>
    db
      .select()
      .from(opinions)
      .where(and(eq(opinions.fingerprint, fingerprint), gt(opinions.createdAt, since))),
  );
  return row;
}

export async function cacheOpinion(tx: Tx, fingerprint: string, incidentId: string, opinion: Opinion): Promise<void> {
  const { db, now, config } = tx;
  const row = { fingerprint, incidentId, opinion, createdAt: now };
  await db.delete(opinions).where(lte(opinions.createdAt, new Date(now.getTime() - config.investigation.reuse_for)));
  await db.insert(opinions).values(row).onConflictDoUpdate({ target: opinions.fingerprint, set: row });
}
