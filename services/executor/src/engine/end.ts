import type { RunStatus } from '@dod/procedures';
import { runs, type Tx } from '@dod/store';
import { eq } from 'drizzle-orm';
import { freeTargets, holdLeases } from './leases.ts';
import { ACTOR, type Hold } from './run.ts';

type EndStatus = Exclude<RunStatus, 'running' | 'waiting'>;

const RESULTS = {
  succeeded: 'ok',
  verified: 'ok',
  undone: 'ok',
  failed: 'failed',
  lapsed: 'refused',
  cancelled: 'refused',
} as const;

/** Ends a run and frees its targets. */
export async function endRun(tx: Tx, hold: Hold, status: EndStatus, reason: string): Promise<void> {
  const { runId, incidentId, holder } = hold;
  await tx.db.update(runs).set({ status, reason, question: null, endedAt: tx.now }).where(eq(runs.id, runId));
  await holdLeases(tx, holder);
  await freeTargets(tx, holder);
  tx.audit({
    actor: ACTOR,
    action: 'run.end',
    result: RESULTS[status],
    incidentId,
    details: { runId, status, reason },
  });
}
