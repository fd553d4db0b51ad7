// Makes and recovers every write to a cluster, for plans and procedures alike.
import { isDeepStrictEqual } from 'node:util';
import { type Action, type ActionPreview, describeTarget, formatAction } from '@dod/procedures';
import { joinSentences, Refusal, type Text, text } from '@dod/runtime';
import {
  type ActionStep,
  type PendingWrite,
  type PreparedWrite,
  StaleWriteError,
  type StepRecoveryNote,
} from './action-step.ts';
import { RunAbortedError, rethrowRefusalAsLapsed } from './run-aborted.ts';
import type { EngineContext, RunLease } from './types.ts';

export type JournalledWriteDetails = { note: StepRecoveryNote; undo?: Action; reason?: string };

/** A step with the journal of its run. `followUp` names a further write that the step needed to take effect. */
export interface JournalledStep {
  step: ActionStep;
  lease: RunLease;
  /** The target as it was approved. It is absent when nobody approved a dry run of the step. */
  approved: Pick<ActionPreview, 'uid' | 'priors'> | undefined;
  /** Throws `RunAborted` if the write is no longer allowed, and returns only while the lease is valid. */
  recordIntent(details: JournalledWriteDetails, followUp?: string): Promise<void>;
  recordOutcome(outcome: 'applied' | 'failed', details: JournalledWriteDetails, followUp?: string): Promise<void>;
}

/** Nothing shows whether an interrupted write took effect, so a person has to look. */
export class WriteInDoubtError extends RunAbortedError {
  constructor(reason: Text) {
    super('failed', reason, true);
  }
}

/** Builds the step's write, unless its target differs from the one that was approved. */
export async function prepareApprovedWrite({ step, approved }: JournalledStep): Promise<PreparedWrite> {
  const prepared = await step.prepare().catch(rethrowRefusalAsLapsed);
  const target = describeTarget(step.action.target);
  if (approved && approved.uid !== prepared.uid)
    throw new RunAbortedError(
      'lapsed',
      text(`${target} was deleted and created again after the approval.`, `${target} 在批准之后被删除并重建。`),
    );
  if (approved && !isDeepStrictEqual(approved.priors, prepared.priors))
    throw new RunAbortedError(
      'lapsed',
      text(`Someone else changed ${target} after the plan was made.`, `方案生成后，${target} 已被他人修改。`),
    );
  return prepared;
}

async function reportOutcome(
  { metrics, log }: EngineContext,
  journalled: JournalledStep,
  ...[phase, details, followUp]: Parameters<JournalledStep['recordOutcome']>
): Promise<void> {
  await journalled.recordOutcome(phase, details, followUp);
  const { step, lease } = journalled;
  metrics.toolExecutions.inc({ tool: step.action.type, status: phase === 'applied' ? 'success' : 'error' });
  const about = { incident: lease.incidentId, run: lease.runId, phase, reason: details.reason };
  log.info(about, followUp ?? formatAction(step.action).en);
}

/** Journals the intent, sends the write, and journals its outcome. */
export async function writeWithJournal(
  engine: EngineContext,
  journalled: JournalledStep,
  write: PendingWrite & Partial<Pick<PreparedWrite, 'undo'>>,
  followUp?: string,
): Promise<StepRecoveryNote> {
  const intent = { note: write.note, undo: write.undo };
  await journalled.recordIntent(intent, followUp);
  try {
    const note = await write.send();
    await reportOutcome(engine, journalled, 'applied', { ...intent, note }, followUp);
    return note;
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof StaleWriteError)) throw error;
    await reportOutcome(engine, journalled, 'failed', { ...intent, reason: engine.redact(error.message) }, followUp);
    throw error instanceof Refusal ? new RunAbortedError('failed', error.text) : error;
  }
}

/** Applies a step. `unresolved` is an earlier write that got no response, because the replica died or the cluster did not answer. */
export async function applyStep(
  engine: EngineContext,
  journalled: JournalledStep,
  unresolved?: JournalledWriteDetails,
): Promise<StepRecoveryNote> {
  const { step, approved } = journalled;
  const write = async (): Promise<StepRecoveryNote> =>
    writeWithJournal(engine, journalled, await prepareApprovedWrite(journalled));
  if (!unresolved) return write();
  const found = await step.findWriteOutcome(unresolved.note);
  if (found === 'untouched') return write();
  if (found === 'applied') {
    await reportOutcome(engine, journalled, 'applied', unresolved);
    return unresolved.note;
  }

  const action = formatAction(step.action);
  const doubt = text(
    `"${action.en}" was interrupted, and the target has changed since. Check whether it took effect.`,
    `“${action['zh-CN']}”被中断，此后目标已有变化。请核实它是否生效。`,
  );
  // Without an approval to compare with, a second write could overwrite someone else's work.
  if (!step.idempotent || !approved) throw new WriteInDoubtError(doubt);
  return write().catch((error: unknown) => {
    throw error instanceof RunAbortedError ? new WriteInDoubtError(joinSentences(doubt, error.ending.reason)) : error;
  });
}
