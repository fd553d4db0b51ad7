// A run keeps its targets until it ends or only waits for an alert to clear. When its lease expires, only the replica that executes it changes.
import { SECOND_MS } from '@dod/runtime';
import { leases, type Tx } from '@dod/store';
import { eq, inArray, or } from 'drizzle-orm';
import type { RunLease } from './types.ts';

const LEASE_MS = 15 * SECOND_MS;

export class LeaseLostError extends Error {
  override readonly name = 'LeaseLost';
}

function expiry({ now }: Tx): Date {
  return new Date(now.getTime() + LEASE_MS);
}

/** Leases every target, or returns the id of the run that blocks one. The caller must serialise claims. */
export async function acquireLeases(
  tx: Tx,
  runId: string,
  targets: string[],
  holder: string,
): Promise<string | undefined> {
  const ofRun = eq(leases.runId, runId);
  const present = await tx.db
    .select()
    .from(leases)
    .where(or(ofRun, inArray(leases.target, targets)))
    .for('update');
  const obstacle = present.find((lease) => lease.runId !== runId || lease.expiresAt > tx.now);
  if (obstacle) return obstacle.runId;
  await tx.db.delete(leases).where(ofRun);
  const expiresAt = expiry(tx);
  await tx.db.insert(leases).values([...new Set(targets)].map((target) => ({ target, runId, holder, expiresAt })));
  return undefined;
}

/** Renews the lease and locks it until the transaction ends. Returns when it runs out. */
export async function lockAndRenewLeases(tx: Tx, holder: string): Promise<Date> {
  const expiresAt = expiry(tx);
  const held = await tx.db.update(leases).set({ expiresAt }).where(eq(leases.holder, holder)).returning();
  if (held.length === 0) throw new LeaseLostError('Another copy has taken the run over.');
  return expiresAt;
}

export async function renewLeases(tx: Tx, holders: string[]): Promise<void> {
  await tx.db
    .update(leases)
    .set({ expiresAt: expiry(tx) })
    .where(inArray(leases.holder, holders));
}

/** Lets another replica resume the run at once. */
export async function handOverLeases(tx: Tx, holder: string): Promise<void> {
  await tx.db
    .update(leases)
    .set({ holder: '', expiresAt: new Date(0) })
    .where(eq(leases.holder, holder));
}

/** Frees the run's targets, and keeps the run itself leased. */
export async function releaseTargetLeases(
  tx: Tx,
  { runId, holder }: Pick<RunLease, 'runId' | 'holder'>,
): Promise<void> {
  const expiresAt = await lockAndRenewLeases(tx, holder);
  await releaseLeases(tx, holder);
  await tx.db.insert(leases).values({ target: runId, runId, holder, expiresAt });
}

export async function releaseLeases(tx: Tx, holder: string): Promise<void> {
  await tx.db.delete(leases).where(eq(leases.holder, holder));
}
