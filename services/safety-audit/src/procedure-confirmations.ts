// A person's answer to the question of a procedure's run. Nothing in a procedure runs without one.
import { runConfirmedTask } from '@dod/events';
import { type ConfirmationAnswer, pickRollbackOptions } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import { confirmations, procedureRuns, type Run, runAndAuditRefusal, runs, type Tx } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { eq } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

interface Request {
  runId: string;
  by: Principal;
}
type Locked = Run & Pick<typeof procedureRuns.$inferSelect, 'role'>;

async function lockRun(tx: Tx, runId: string): Promise<Locked> {
  const [run] = await tx.db.select().from(runs).where(eq(runs.id, runId)).for('no key update');
  if (!run)
    throw new Refusal(
      'not_found',
      text(`There is no run ${runId}. See dod runs.`, `没有执行记录 ${runId}。请用 dod runs 查看。`),
    );
  const [own] = await tx.db
    .select({ role: procedureRuns.role, successor: procedureRuns.successor })
    .from(procedureRuns)
    .where(eq(procedureRuns.runId, runId));
  if (!own)
    throw new Refusal(
      'conflict',
      text(
        `${runId} is the run of a plan, which asks nothing and runs once.`,
        `${runId} 是方案的执行，不会提问，且只执行一次。`,
      ),
    );
  if (own.successor)
    throw new Refusal(
      'conflict',
      text(
        `${own.successor} has taken over from ${runId}. Resume that one.`,
        `${own.successor} 已接替 ${runId}。请恢复那一次执行。`,
      ),
    );
  return { ...run, ...own };
}

/** Stores the answer and restarts the run. Stopping is safe, so it needs only the operator role. */
async function confirm(
  tx: Tx,
  run: Locked,
  by: Principal,
  answer: Omit<ConfirmationAnswer, 'questionId'>,
): Promise<void> {
  const runId = run.id;
  const stops = answer.choice === 'cancel' || answer.choice === 'stop';
  requireRole(
    by,
    stops ? 'operator' : run.role,
    text(
      `${stops ? 'stop' : 'confirm'} a run of ${run.procedure}`,
      `${stops ? '停止' : '确认'} ${run.procedure} 的执行`,
    ),
  );
  const turn = (await tx.db.$count(confirmations, eq(confirmations.runId, runId))) + 1;
  await tx.db.insert(confirmations).values({ runId, turn, ...answer, by: by.name, at: tx.now });
  const going = { status: 'running', question: null, reason: null, endedAt: null, cancelledBy: null } as const;
  await tx.db.update(runs).set(going).where(eq(runs.id, runId));
  tx.emit(runConfirmedTask, 'critical', { runId });
}

export function handleProcedureConfirmation(
  { store }: Dependencies,
  request: Request & ConfirmationAnswer,
): Promise<object> {
  const { runId, by, questionId, choice } = request;
  const options = pickRollbackOptions(request);
  const entry = { actor: by.name, action: 'run.confirm', details: { runId, choice, ...options } };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      const run = await lockRun(tx, runId);
      const { question } = run;
      if (!question)
        throw new Refusal(
          'conflict',
          text(
            `${runId} is not waiting for an answer: its status is ${run.status}.`,
            `${runId} 没有在等待答复，其状态是 ${run.status}。`,
          ),
        );
      if (question.id !== questionId)
        throw new Refusal(
          'conflict',
          text(
            `${runId} now waits at question ${question.id}. Read it, then answer.`,
            `${runId} 现在等待的是第 ${question.id} 个问题。请先查看，再作答。`,
          ),
        );
      if (!question.choices.includes(choice))
        throw new Refusal(
          'invalid',
          text(
            `The answer to this question is one of: ${question.choices.join(', ')}.`,
            `这个问题的答案只能是：${question.choices.join(', ')}。`,
          ),
        );
      await confirm(tx, run, by, { choice, ...options });
      tx.audit({ ...entry, incidentId: run.incidentId, details: { ...entry.details, question } });
      return {};
    }),
  );
}

export function handleProcedureRunResume({ store }: Dependencies, { runId, by }: Request): Promise<object> {
  const entry = { actor: by.name, action: 'run.reopen', details: { runId } };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      const run = await lockRun(tx, runId);
      if (run.status !== 'failed' && run.status !== 'cancelled') return {};
      await confirm(tx, run, by, { choice: 'retry' });
      tx.audit({ ...entry, incidentId: run.incidentId });
      return {};
    }),
  );
}
