import { Refusal, text } from '@dod/runtime';
import { runAndAuditRefusal, runs } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { eq } from 'drizzle-orm';
import type { ProcedureEngineContext } from './context.ts';

/** Marks the run as cancelled. It ends at its next safe point, or at once if it is waiting. */
export function cancelProcedureRun(
  { store }: ProcedureEngineContext,
  { runId, by }: { runId: string; by: Principal },
): Promise<object> {
  const entry = { actor: by.name, action: 'run.cancel', details: { runId } };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', text('cancel a run', '取消执行'));
      const [run] = await tx.db.select().from(runs).where(eq(runs.id, runId)).for('no key update');
      if (!run)
        throw new Refusal(
          'not_found',
          text(`There is no run ${runId}. See dod runs.`, `没有执行记录 ${runId}。请用 dod runs 查看。`),
        );
      if (run.endedAt)
        throw new Refusal(
          'conflict',
          text(
            `${runId} has already ended: its status is ${run.status}.`,
            `${runId} 已经结束，其状态是 ${run.status}。`,
          ),
        );
      if (!run.procedure)
        throw new Refusal(
          'conflict',
          text(
            `${runId} is the run of a plan. To stop it, resolve or close ${run.incidentId}.`,
            `${runId} 是方案的执行。如要停止，请解决或关闭 ${run.incidentId}。`,
          ),
        );
      const marked = { status: 'running', question: null, cancelledBy: run.cancelledBy ?? by.name } as const;
      await tx.db.update(runs).set(marked).where(eq(runs.id, runId));
      tx.audit({ ...entry, incidentId: run.incidentId });
      return {};
    }),
  );
}
