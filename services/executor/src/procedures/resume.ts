// Resumes a run from a checkpoint. If Postgres has the checkpoint's run, its progress is used instead of the file's.
import {
  buildCheckpoint,
  type Checkpoint,
  DEFAULT_CHECKPOINT_PROCEDURE,
  findChangedParams,
  type ProcedureBinding,
  parseParams,
  type ResumeRequest,
  refuseEmptyHostList,
  resumeRequestSchema,
  sanitizeCheckpoint,
} from '@dod/procedures';
import { Refusal, type Text, text } from '@dod/runtime';
import {
  procedureRuns,
  readProcedureRun,
  runAndAuditRefusal,
  runs,
  type StoredProcedureRun,
  type Tx,
} from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { and, eq } from 'drizzle-orm';
import { bindProcedure, findProcedure } from './bind-parameters.ts';
import type { ProcedureEngineContext } from './context.ts';
import {
  assertNoMissingParams,
  type EncryptedProcedureRequest,
  getRoleRequiredToRun,
  insertProcedureRun,
} from './create-run.ts';
import { decryptOrRefuse } from './decrypt.ts';

const FAKE_CHECKPOINT = text(
  'That is the checkpoint of a rehearsal, whose steps never ran. Begin a new run.',
  '这是演练的检查点，其中的步骤从未真正执行。请发起新的执行。',
);
const APPROVED_PLAN = text(
  "That is an incident's plan, which runs only as it was approved.",
  '这是事件的方案，只能按批准时的内容执行。',
);
const stillRunning = (id: string): Text =>
  text(`${id} is running. Cancel it before you change it.`, `${id} 正在执行。请先取消，再修改。`);

/** The run, or the latest of those that took over from it. */
async function findLatestRun(
  tx: Tx,
  runId: string,
): Promise<(StoredProcedureRun & { isRunning: boolean }) | undefined> {
  const [run] = await tx.db.select().from(runs).where(eq(runs.id, runId)).for('no key update');
  const [own] = await tx.db
    .select({ next: procedureRuns.successor })
    .from(procedureRuns)
    .where(eq(procedureRuns.runId, runId));
  if (own?.next) return findLatestRun(tx, own.next);
  const stored = run && (await readProcedureRun(tx.db, runId));
  return stored && { ...stored, isRunning: run.status === 'running' };
}

function requireRoleToResume(by: Principal, binding: ProcedureBinding): void {
  const { name } = binding.skill;
  requireRole(by, getRoleRequiredToRun(binding), text(`resume a run of ${name}`, `恢复 ${name} 的执行`));
}

async function supersede(tx: Tx, by: Principal, { state }: StoredProcedureRun, successor: string): Promise<void> {
  const { runId } = state.binding;
  requireRoleToResume(by, state.binding);
  await tx.db.update(procedureRuns).set({ successor, sealedSecrets: null }).where(eq(procedureRuns.runId, runId));
  const stopping = { status: 'running', question: null, cancelledBy: by.name } as const;
  await tx.db
    .update(runs)
    .set(stopping)
    .where(and(eq(runs.id, runId), eq(runs.status, 'waiting')));
}

async function resumeInTransaction(
  context: ProcedureEngineContext,
  tx: Tx,
  by: Principal,
  request: ResumeRequest,
): Promise<{ runId: string }> {
  const file = request.checkpoint;
  const known = await findLatestRun(tx, file.runId ?? '');
  const saved: Checkpoint = known ? buildCheckpoint(known.state, tx.now) : file;
  const procedure = await findProcedure(context, saved.procedure ?? DEFAULT_CHECKPOINT_PROCEDURE);
  const { skill } = procedure;
  refuseEmptyHostList(skill, request.params);
  const inFile = parseParams(skill, { ...file.params, ...file.control });
  const wanted = { ...inFile, ...parseParams(skill, request.params) };
  const before = known ? parseParams(skill, known.state.params) : inFile;
  const changed = findChangedParams(skill, saved, before, wanted);
  const unchanged = Object.fromEntries(Object.entries(wanted).filter(([name]) => !(name in changed)));
  const isChanged = Object.keys(changed).length > 0;
  // Stored secrets are reused only with unchanged parameters, so that they cannot be sent somewhere else.
  const secrets = (!isChanged && known?.sealedSecrets && context.vault.decrypt(known.sealedSecrets)) || {};

  const settings = {
    intent: saved.intent,
    strategy: request.strategy ?? saved.executionStrategy,
    language: request.language ?? known?.state.binding.language,
  };
  // A person will choose between the old and the new parameters, so the new ones must be valid too.
  if (isChanged) await bindProcedure(context, procedure, settings, { ...before, ...wanted });
  const bound = await bindProcedure(context, procedure, settings, { ...before, ...secrets, ...unchanged });
  // A file from elsewhere may name a strategy that this installation lacks. Then another is offered.
  bound.binding.strategyChosen = Boolean(request.strategy) || (known?.state.binding.strategyChosen ?? false);
  if (saved.executionStrategy === 'fake' && bound.binding.strategy !== 'fake')
    throw new Refusal('invalid', FAKE_CHECKPOINT);

  const isSame =
    Object.keys({ ...changed, ...known?.state.changed }).length === 0 &&
    bound.binding.strategy === known?.state.strategy;
  if (known && isSame) {
    const { runId } = known.state.binding;
    requireRoleToResume(by, known.state.binding);
    if (known.sealedSecrets) assertNoMissingParams(bound);
    const sealedSecrets = known.sealedSecrets && context.vault.encrypt(bound.secrets);
    await tx.db.update(procedureRuns).set({ sealedSecrets }).where(eq(procedureRuns.runId, runId));
    return { runId };
  }
  if (known?.state.binding.approved) throw new Refusal('conflict', APPROVED_PLAN);
  if (known?.isRunning) throw new Refusal('conflict', stillRunning(known.state.binding.runId));
  bound.binding.from = { checkpoint: sanitizeCheckpoint(skill, saved, context.redact), changed };
  if (known) await supersede(tx, by, known, bound.binding.runId);
  return insertProcedureRun(context, tx, by, bound);
}

export function resumeFromCheckpoint(
  context: ProcedureEngineContext,
  { by, sealed }: EncryptedProcedureRequest,
): Promise<{ runId: string }> {
  return runAndAuditRefusal(context.store, { actor: by.name, action: 'run.request' }, () =>
    context.store.transaction((tx) =>
      resumeInTransaction(context, tx, by, resumeRequestSchema.parse(decryptOrRefuse(context, sealed))),
    ),
  );
}
