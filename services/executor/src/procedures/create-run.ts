// Previews or creates a run. Neither calls a back end, because a new run waits for a confirmation.

import { resolveTeamPolicy } from '@dod/config';
import {
  applyJournalRecord,
  buildRunEvents,
  buildRunPreview,
  decideNextStep,
  getHostScope,
  type JournalRecord,
  type ProcedureBinding,
  parseParams,
  type RunPreview,
  refuseEmptyHostList,
  replayJournal,
  runRequestSchema,
  validateHosts,
} from '@dod/procedures';
import { joinSentences, Refusal, text } from '@dod/runtime';
import { procedureRuns, runAndAuditRefusal, runs, type Tx } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { appendToJournalAndAudit } from '../engine/journal.ts';
import { SHADOW_MODE_MESSAGE } from '../messages.ts';
import { type BoundProcedure, bindProcedure, findProcedure } from './bind-parameters.ts';
import type { ProcedureEngineContext } from './context.ts';
import { decryptOrRefuse } from './decrypt.ts';
import { readEarlierCheckpoint } from './earlier-checkpoint.ts';
import { insertRunEvents, toJournalEntry } from './journal.ts';
import { listKubernetesTargets } from './kubernetes-step.ts';
import { findRepeatedRun } from './repeated-run-request.ts';

export interface EncryptedProcedureRequest {
  by: Principal;
  sealed: string;
}

async function bindRequest(
  context: ProcedureEngineContext,
  sealed: string,
): Promise<BoundProcedure & Pick<RunPreview, 'resumesFrom'>> {
  const request = runRequestSchema.parse(decryptOrRefuse(context, sealed));
  const procedure = await findProcedure(context, request.procedure);
  refuseEmptyHostList(procedure.skill, request.params);
  const bound = await bindProcedure(context, procedure, request, parseParams(procedure.skill, request.params));
  const earlier = await readEarlierCheckpoint(context, bound.binding);
  if (earlier) bound.binding.notes.push(earlier.note[bound.binding.language]);
  return { ...bound, resumesFrom: earlier?.resumesFrom };
}

export async function previewProcedure(
  context: ProcedureEngineContext,
  { sealed }: EncryptedProcedureRequest,
): Promise<RunPreview> {
  const { binding, missing, resumesFrom } = await bindRequest(context, sealed);
  return buildRunPreview(replayJournal(binding, []), missing, resumesFrom);
}

export function getRoleRequiredToRun({ skill, strategy }: ProcedureBinding): 'admin' | 'operator' {
  return skill.risk === 'high' && strategy !== 'fake' ? 'admin' : 'operator';
}

export function assertNoMissingParams({ binding: { skill }, missing }: BoundProcedure): void {
  if (missing.length === 0) return;
  const reason = text(
    `${skill.name} needs ${missing.join(', ')}. Add what is missing to the parameters (--params FILE).`,
    `${skill.name} 需要 ${missing.join('、')}。请在参数中补上（--params FILE）。`,
  );
  throw new Refusal('invalid', reason);
}

/** Stores a new run, waiting for its first confirmation. */
export async function insertProcedureRun(
  context: ProcedureEngineContext,
  tx: Tx,
  by: Principal,
  bound: BoundProcedure,
): Promise<{ runId: string }> {
  const { binding, secrets } = bound;
  const { runId, skill, strategy, intent } = binding;
  requireRole(by, 'operator', text('ask for a run', '发起执行'));
  assertNoMissingParams(bound);
  if (resolveTeamPolicy(tx.config, null).autonomy === 'shadow' && strategy !== 'fake')
    throw new Refusal(
      'conflict',
      joinSentences(SHADOW_MODE_MESSAGE, text('Set it to approve first.', '请先将其设为 approve。')),
    );
  const state = replayJournal(binding, []);
  const problem = validateHosts(getHostScope(state)?.targets ?? []);
  if (problem)
    throw new Refusal(
      'invalid',
      text(`${skill.name} cannot run: ${problem.en}.`, `${skill.name} 无法执行：${problem['zh-CN']}。`),
    );
  listKubernetesTargets(context, state);

  const asked = decideNextStep(state) as Extract<JournalRecord, { phase: 'asked' }>;
  applyJournalRecord(state, asked);
  const about = { procedure: skill.name, requestedBy: by.name, startedAt: tx.now };
  await tx.db.insert(runs).values({ id: runId, ...about, status: 'waiting', question: asked.question });
  await tx.db
    .insert(procedureRuns)
    .values({ runId, binding, role: getRoleRequiredToRun(binding), sealedSecrets: context.vault.encrypt(secrets) });
  await appendToJournalAndAudit(tx, { runId, incidentId: null }, [toJournalEntry(state, 0, asked)]);
  await insertRunEvents(tx, runId, buildRunEvents(state, asked));
  tx.audit({ actor: by.name, action: 'run.request', details: { runId, procedure: skill.name, intent, strategy } });
  return { runId };
}

export function createProcedureRun(
  context: ProcedureEngineContext,
  { by, sealed, unlessRepeated }: EncryptedProcedureRequest & { unlessRepeated?: boolean },
): Promise<{ runId: string }> {
  return runAndAuditRefusal(context.store, { actor: by.name, action: 'run.request' }, async () => {
    const bound = await bindRequest(context, sealed);
    return context.store.transaction(async (tx) => {
      const earlier = unlessRepeated ? await findRepeatedRun(context, tx, by.name, bound) : undefined;
      return earlier ?? insertProcedureRun(context, tx, by, bound);
    });
  });
}
