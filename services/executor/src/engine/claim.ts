import { randomUUID } from 'node:crypto';
import { HOUR_MS } from '@dod/runtime';
import { approvals, leases, runs, takeAdvisoryLock } from '@dod/store';
import { eq, sql } from 'drizzle-orm';
import { queuedBehindMessage } from '../messages.ts';
import { acquireLeases } from './leases.ts';
import { AUDIT_ACTOR, type EngineContext, type RunLease, type RunStrategy } from './types.ts';

/** An approval may be committed after its stated time, or by a replica whose clock is behind. */
const LATE_APPROVAL = HOUR_MS;

/**
 * Gives a function that lists approvals whose run has not begun, and running runs whose lease has expired, oldest
 * first. Only its first call reads every approval. Later ones skip those that were seen to have a run.
 */
export function createPendingRunLister({ store, clock }: EngineContext): () => Promise<string[]> {
  let readFrom = new Date(0);
  return async () => {
    const now = clock();
    const { rows } = await store.query((db) =>
      db.execute<{ id: string; approved: number | null }>(sql`
        select id, approved from (
          select plan_id as id, created_at as since, extract(epoch from created_at)::float * 1000 as approved from ${approvals}
            where created_at >= ${readFrom} and not exists (select from ${runs} where id = approvals.plan_id)
          union all select id, started_at, null from ${runs} where status = 'running') pending
        where not exists (select from ${leases} where run_id = pending.id and expires_at > ${now})
        order by since`),
    );
    const oldest = rows.find(({ approved }) => approved !== null)?.approved ?? Infinity;
    readFrom = new Date(Math.min(oldest, now.getTime()) - LATE_APPROVAL);
    return rows.map(({ id }) => id);
  };
}

/** Starts or takes over a run. Returns undefined while another replica has it, or another run has one of its targets. */
export function claimRun(
  engine: EngineContext,
  runId: string,
  { approval, targets }: RunStrategy,
): Promise<RunLease | undefined> {
  return engine.store.transaction(async (tx) => {
    await takeAdvisoryLock(tx, 'executor');
    const ofRun = eq(runs.id, runId);
    // The row lock waits for a replica that is ending this run right now.
    const [run] = await tx.db.select().from(runs).where(ofRun).for('no key update');
    if (run && run.status !== 'running') return undefined;
    const holder = randomUUID();
    const obstacle = await acquireLeases(tx, runId, targets, holder);
    const reason = obstacle && obstacle !== runId ? queuedBehindMessage(obstacle)[tx.config.language] : null;
    if (run && run.reason !== reason) await tx.db.update(runs).set({ reason }).where(ofRun);
    if (obstacle) return undefined;

    const incidentId = approval?.incidentId ?? null;
    const about = { planId: approval?.planId, incidentId };
    if (!run) await tx.db.insert(runs).values({ id: runId, ...about, status: 'running', startedAt: tx.now });
    const details = { runId, planId: approval?.planId, approver: approval?.approver };
    // A cancelled run is claimed only to be ended.
    if (!run?.cancelledBy)
      tx.audit({ actor: AUDIT_ACTOR, action: run ? 'run.resume' : 'run.start', incidentId, details });
    return { runId, incidentId, holder, startedAt: run?.startedAt ?? tx.now };
  });
}
