import { Refusal } from '@dod/runtime';
import { auditRefusals, runs } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { eq } from 'drizzle-orm';
import type { Runner } from './runner.ts';

/** Only marks the run. It ends at its next safe point, which for one that is waiting is at once. */
export function cancel({ store }: Runner, { runId, by }: { runId: string; by: Principal }): Promise<object> {
  const entry = { actor: by.name, action: 'run.cancel', details: { runId } };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', 'cancel a run');
      const [run] = await tx.db.select().from(runs).where(eq(runs.id, runId)).for('no key update');
      if (!run) throw new Refusal('not_found', `There is no run ${runId}. See dod runs.`);
      if (run.endedAt) throw new Refusal('conflict', `${runId} has already ended: its status is ${run.status}.`);
      if (!run.procedure)
        throw new Refusal('conflict', `${runId} is the run of a plan. To stop it, resolve or close ${run.incidentId}.`);
      const marked = { status: 'running', question: null, cancelledBy: run.cancelledBy ?? by.name } as const;
      await tx.db.update(runs).set(marked).where(eq(runs.id, runId));
      tx.audit({ ...entry, incidentId: run.incidentId });
      return {};
    }),
  );
}
