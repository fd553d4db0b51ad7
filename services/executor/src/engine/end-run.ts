import type { RunStatus } from '@dod/procedures';
import { runs, type Tx } from '@dod/store';
import { eq } from 'drizzle-orm';
import { lockAndRenewLeases, releaseLeases } from './leases.ts';
import { AUDIT_ACTOR, type RunLease } from './types.ts';

type EndStatus = Exclude<RunStatus, 'running' | 'waiting'>;

const RESULTS = {
  succeeded: 'ok',
  verified: 'ok',
  undone: 'ok',
  failed: 'failed',
  lapsed: 'refused',
  cancelled: 'ok',
} as const;

/** Ends a run and frees its targets. */
export async function endRun(tx: Tx, lease: RunLease, status: EndStatus, reason: string): Promise<void> {
  const { runId, incidentId, holder } = lease;
  await tx.db.update(runs).set({ status, reason, question: null, endedAt: tx.now }).where(eq(runs.id, runId));
  await lockAndRenewLeases(tx, holder);
  await releaseLeases(tx, holder);
  tx.audit({
    actor: AUDIT_ACTOR,
    action: 'run.end',
    result: RESULTS[status],
    incidentId,
    details: { runId, status, reason },
  });
}
