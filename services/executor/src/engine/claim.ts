import { randomUUID } from 'node:crypto';
import { type Approval, approvals, findPlan, leases, runs, takeTurn } from '@dod/store';
import { and, eq, gt, isNull, or } from 'drizzle-orm';
import { takeLeases } from './leases.ts';
import { ACTOR, type Claim, type Engine } from './run.ts';

/** Approvals whose run has not begun, or has no living copy behind it. The oldest comes first. */
export async function owedRuns({ store, clock }: Engine): Promise<Approval[]> {
  const rows = await store.query((db) =>
    db
      .select({ approval: approvals })
      .from(approvals)
      .leftJoin(runs, eq(runs.planId, approvals.planId))
      .leftJoin(leases, and(eq(leases.planId, approvals.planId), gt(leases.expiresAt, clock())))
      .where(and(or(isNull(runs.planId), eq(runs.status, 'running')), isNull(leases.planId)))
      .orderBy(approvals.createdAt),
  );
  return rows.map(({ approval }) => approval);
}

/** Begins or takes over a run. There is no claim while another copy has it, or another run has one of its targets. */
export function claimRun(engine: Engine, approval: Approval): Promise<Claim | undefined> {
  const { planId, incidentId, approver } = approval;
  return engine.store.transaction(async (tx) => {
    await takeTurn(tx, 'executor');
    const plan = await findPlan(tx.db, planId);
    if (!plan) return undefined;
    const steps = engine.stepsOf(plan, approval);
    const targets = steps.map(({ target }) => target);
    // The lock waits for a copy that is ending this run right now.
    const [run] = await tx.db.select().from(runs).where(eq(runs.planId, planId)).for('no key update');
    const holder = randomUUID();
    if ((run && run.status !== 'running') || !(await takeLeases(tx, planId, targets, holder))) return undefined;

    if (!run) await tx.db.insert(runs).values({ planId, incidentId, status: 'running', startedAt: tx.now });
    tx.audit({ actor: ACTOR, action: run ? 'run.resume' : 'run.start', incidentId, details: { planId, approver } });
    return { plan, approval, steps, holder, startedAt: run?.startedAt ?? tx.now };
  });
}
