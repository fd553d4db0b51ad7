// Decides what a run does next. Only this file orders the steps, and it reaches no action without a confirmation.
import type { SkillStep } from '../skill/schema.ts';
import { resolveDurationMs } from '../skill/templates.ts';
import * as confirmations from './confirmations.ts';
import { runMessages } from './messages.ts';
import { countHostsByStatus } from './report.ts';
import {
  findProcedureStep,
  getHostScope,
  getStepKey,
  getStepProgress,
  type JournalRecord,
  listStepsOfFlowPart,
  type ProcedureResult,
  type RunState,
  type StepPosition,
  type StepProgress,
} from './state.ts';

export interface StepToRun {
  phase: 'act';
  place: StepPosition;
  step: SkillStep;
  pauseMs: number;
}
export type NextRunStep =
  StepToRun | Extract<JournalRecord, { phase: 'scoped' | 'began' | 'left' | 'asked' | 'ended' }>;

function pauseBefore(state: RunState, place: StepPosition, step: SkillStep): string | undefined {
  const { pauses } = state.binding.skill;
  const { finishedKeys } = getStepProgress(state, place.ip);
  if (step.pause_before !== undefined) return step.pause_before;
  if (place.part === 'on_failure')
    return listStepsOfFlowPart(state, place)[0] === step ? pauses.after_failure : undefined;
  if (place.part === 'rollback' && listStepsOfFlowPart(state, place)[0] === step) return undefined;
  if (finishedKeys.length > 0) return place.ip === undefined ? pauses.between_steps : pauses.between_target_steps;
  const isLaterHost = place.ip !== undefined && state.queue.length < (state.hosts?.size ?? 0);
  return isLaterHost ? pauses.between_targets : undefined;
}

function nextInList(state: RunState, ip: string | undefined, part: StepPosition['part']): NextRunStep | undefined {
  const progress = getStepProgress(state, ip);
  const step = listStepsOfFlowPart(state, { ip, part }).find(
    ({ id }) => !progress.finishedKeys.includes(getStepKey({ part, step: id })),
  );
  if (!step) return undefined;
  const place = { ip, part, step: step.id };
  if (step.confirm && !progress.confirmedKeys.includes(getStepKey(place)))
    return confirmations.buildStepConfirmation(state, place, step.confirm);
  return { phase: 'act', place, step, pauseMs: resolveDurationMs(pauseBefore(state, place, step), state.params) };
}

/** An interrupted step is repeated only if it is repeatable, or if the cluster shows whether it took effect. */
function afterInterruption(state: RunState, { inFlight, rollback }: StepProgress): NextRunStep | undefined {
  const step = inFlight && findProcedureStep(state, inFlight.place);
  if (!inFlight || !step || (inFlight.place.part === 'rollback' && rollback !== 'ROLLBACK_RUNNING')) return undefined;
  const isSafe = state.binding.skill.actions[step.run]?.repeatable || inFlight.note;
  return isSafe
    ? { phase: 'act', place: inFlight.place, step, pauseMs: 0 }
    : confirmations.buildInterruptedStepConfirmation(state, inFlight.place);
}

function afterFailure(state: RunState, ip: string | undefined): NextRunStep | undefined {
  const { failure, rollback } = getStepProgress(state, ip);
  const needsCleanup = failure && (ip !== undefined || !state.flow.targets);
  const cleanup = needsCleanup ? nextInList(state, ip, 'on_failure') : undefined;
  if (cleanup) return cleanup;
  if (rollback === 'PENDING_AGENT_CONFIRMATION') return confirmations.buildRollbackConfirmation(state, ip);
  return rollback === 'ROLLBACK_RUNNING' ? nextInList(state, ip, 'rollback') : undefined;
}

function nextForHost(state: RunState, ip: string | undefined): NextRunStep | undefined {
  const progress = getStepProgress(state, ip);
  const recovery = afterInterruption(state, progress) ?? afterFailure(state, ip);
  return recovery ?? (progress.failure || progress.status === 'SKIPPED' ? undefined : nextInList(state, ip, 'steps'));
}

function nextForScope(state: RunState): NextRunStep | undefined {
  const scope = state.hosts ? undefined : getHostScope(state);
  if (!scope || (state.flow.each_target.length === 0 && !state.flow.rollback)) return undefined;
  if (scope.targets.length === 0) return confirmations.buildRelistHostsConfirmation(state, scope);
  return scope.absent.length > 0 ? confirmations.buildHostScopeConfirmation(state, scope) : { phase: 'scoped' };
}

function decideRunResult(state: RunState): ProcedureResult {
  const { language } = state.binding;
  const { failure } = state.global;
  if (failure) return { status: 'failed', reason: runMessages.failedAt(failure.stage, failure.reason)[language] };
  if (state.flow.targets && !state.hosts && !getHostScope(state))
    return { status: 'failed', reason: runMessages.notProduced(state.flow.targets.from)[language] };
  const counts = countHostsByStatus(state);
  if (!state.hosts) return { status: 'succeeded', reason: runMessages.allDone[language] };
  const status = counts.failed > 0 ? 'failed' : counts.succeeded > 0 ? 'succeeded' : 'cancelled';
  return { status, reason: runMessages.tally(counts)[language] };
}

export function decideNextStep(state: RunState): NextRunStep {
  // The executor opens some confirmations itself. An open one comes first, so that a cancelled run stops there.
  if (state.asked) return state.asked;
  const [ip] = state.queue;
  if (state.declined) {
    const { by, status } = state.declined;
    return { phase: 'ended', status, reason: runMessages.stoppedBy(by)[state.binding.language] };
  }
  if (Object.keys(state.changed).length > 0) return confirmations.buildChangedParamsConfirmation(state);
  if (ip !== undefined && getStepProgress(state, ip).rollback === 'PENDING_AGENT_CONFIRMATION' && !state.confirmedBy)
    return confirmations.buildRollbackConfirmation(state, ip);
  if (!state.confirmedBy) return confirmations.buildParametersConfirmation(state);
  if (state.pendingConfirmation) return confirmations.buildPendingConfirmation(state, state.pendingConfirmation);

  const isRollingBack = ip !== undefined && getStepProgress(state, ip).failure;
  const isOver = state.hosts && ip === undefined;
  const global = isRollingBack || isOver ? undefined : (nextForScope(state) ?? nextForHost(state, undefined));
  if (global) return global;
  if (ip === undefined || state.global.failure) return { phase: 'ended', ...decideRunResult(state) };
  if (getStepProgress(state, ip).status === 'PENDING') return { phase: 'began', ip };
  return nextForHost(state, ip) ?? { phase: 'left', ip };
}

/** Whether the run can stop before this step without leaving a host or a rollback half done. */
export function isSafeStoppingPoint(state: RunState, next: NextRunStep): boolean {
  if (next.phase !== 'act') return next.phase === 'asked' || next.phase === 'began';
  const { ip, part } = next.place;
  const { finishedKeys, inFlight } = getStepProgress(state, ip);
  return part === 'steps' && !inFlight?.note && (ip === undefined || (finishedKeys.length === 0 && !inFlight));
}
