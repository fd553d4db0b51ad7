// Applies journal records to a run's state. It mutates the state, so a step costs the same with any number of hosts.
import { adviseRollbackOptions, pickRollbackOptions } from '../pam-deploy-options.ts';
import { restoreCheckpoint } from './restore-checkpoint.ts';
import type { RollbackStatus } from './schemas.ts';
import {
  createRunState,
  createStepProgress,
  findProcedureStep,
  getHostScope,
  getStepKey,
  getStepProgress,
  type JournalRecord,
  listStepsOfFlowPart,
  type ProcedureBinding,
  type RunState,
  type StepPosition,
  type StepProgress,
} from './state.ts';

type RecordOf<Phase> = Extract<JournalRecord, { phase: Phase }>;

function finishStep(state: RunState, progress: StepProgress, place: StepPosition): void {
  progress.inFlight = undefined;
  progress.finishedKeys.push(getStepKey(place));
  if (place.part === 'rollback' && listStepsOfFlowPart(state, place).at(-1)?.id === place.step)
    progress.rollback = 'ROLLBACK_SUCCESS';
}

function onApplied(state: RunState, { place, values, asks }: Omit<RecordOf<'applied'>, 'phase'>): void {
  const progress = getStepProgress(state, place.ip);
  finishStep(state, progress, place);
  Object.assign(progress.values, values);
  if (place.part !== 'on_failure') state.lastSuccess = place.step;
  if (place.part === 'steps') progress.completed.push(place.step);
  if (asks !== undefined) state.pendingConfirmation = { kind: 'step', stage: place.step, reason: asks };
}

function onWriteOutcome(state: RunState, { phase, place, note, followUp }: RecordOf<'written' | 'refused'>): void {
  if (followUp) return;
  getStepProgress(state, place.ip).inFlight = phase === 'written' ? { place, note, isWritten: true } : undefined;
  const name = findProcedureStep(state, place)?.run;
  if (phase === 'written' && name && !state.writtenActions.includes(name)) state.writtenActions.push(name);
}

function classifyRollbackFailure(state: RunState, { place, unanswered }: RecordOf<'failed'>): RollbackStatus {
  if (listStepsOfFlowPart(state, place)[0]?.id !== place.step) return 'ROLLBACK_VERIFY_FAILED';
  return unanswered ? 'ROLLBACK_REQUEST_FAILED' : 'ROLLBACK_FAILED';
}

function onFailed(state: RunState, record: RecordOf<'failed'>): void {
  const { place, phase: _phase, ...failure } = record;
  const { rollback, targets } = state.flow;
  const progress = getStepProgress(state, place.ip);
  if (place.part === 'on_failure' || (findProcedureStep(state, place)?.optional && !failure.asks)) {
    progress.warnings.push(`${place.step}: ${failure.reason}`);
    finishStep(state, progress, place);
    return;
  }
  progress.inFlight = undefined;
  progress.status = 'FAILED';
  progress.failure ??= { ...failure, stage: place.step };
  state.lastFailed = place.step;
  if (place.part === 'rollback') {
    progress.rollback = classifyRollbackFailure(state, record);
    progress.rollbackError = failure.reason;
  } else if (rollback && !rollback.at_once && (place.ip !== undefined || !targets)) {
    progress.rollback = 'PENDING_AGENT_CONFIRMATION';
    progress.rollbackOptions = pickRollbackOptions(failure.asks ?? {}, adviseRollbackOptions(rollback, place.step));
  }
}

function queueHosts(state: RunState): void {
  state.queue = getHostScope(state)?.targets ?? [];
  state.hosts = new Map(state.queue.map((ip) => [ip, createStepProgress()]));
}

/** A host that was rolled back starts over. Any other host continues at the step that failed. */
function resetForRetry(progress: StepProgress): void {
  const untouched = progress.rollback === 'ROLLBACK_NOT_RUN' || progress.rollback === 'ROLLBACK_SKIPPED';
  const { completed, values } = progress;
  const kept = untouched && {
    completed,
    values,
    finishedKeys: completed.map((step) => getStepKey({ part: 'steps', step })),
  };
  Object.assign(
    progress,
    createStepProgress(),
    { failure: undefined, rollbackError: undefined, rollbackOptions: undefined },
    kept,
  );
}

function resumeEndedRun(state: RunState): void {
  Object.assign(state, { ended: undefined, declined: undefined, resumed: true });
  if (state.global.failure && state.global.rollback !== 'PENDING_AGENT_CONFIRMATION') resetForRetry(state.global);
  if (state.pendingConfirmation?.kind === 'continue') state.pendingConfirmation = undefined;
  if (state.hosts && state.queue.length === 0 && [...state.hosts.values()].some(({ failure }) => failure))
    state.pendingConfirmation = { kind: 'failed_targets' };
}

function onAnswered(state: RunState, answer: RecordOf<'answered'>): void {
  const { choice, by, at } = answer;
  const { asked } = state;
  Object.assign(state, { asked: undefined, answers: state.answers + 1, answeredAt: at });
  if (!asked) return resumeEndedRun(state);
  if (choice === 'cancel' || choice === 'stop') {
    state.declined = { by, status: choice === 'stop' ? 'failed' : 'cancelled' };
    return;
  }
  const { question, place } = asked;
  const progress = getStepProgress(state, question.kind === 'continue' ? undefined : question.ip);
  switch (question.kind) {
    case 'changed_parameters': {
      const restarted = {
        params: { ...state.params, ...state.changed },
        global: createStepProgress(),
        hosts: undefined,
        queue: [],
      };
      const cleared = { resumed: false, pendingConfirmation: undefined, lastSuccess: undefined, lastFailed: undefined };
      Object.assign(state, choice === 'restart' && { ...restarted, ...cleared }, { changed: {}, confirmedBy: by });
      break;
    }
    case 'parameters':
      state.confirmedBy = by;
      break;
    case 'strategy':
      state.strategy = asked.strategy ?? state.strategy;
      break;
    case 'scope':
      queueHosts(state);
      break;
    case 'no_targets':
      // Forget the last step, which listed the hosts, so that it runs again.
      delete progress.values[state.flow.targets?.from ?? ''];
      progress.completed.pop();
      progress.finishedKeys.pop();
      break;
    case 'step':
      if (place) progress.confirmedKeys.push(getStepKey(place));
      else state.pendingConfirmation = undefined;
      break;
    case 'interrupted':
      if (choice === 'done' && place) onApplied(state, { place, values: {} });
      progress.inFlight = undefined;
      break;
    case 'rollback':
      progress.rollback = choice === 'rollback' ? 'ROLLBACK_RUNNING' : 'ROLLBACK_SKIPPED';
      progress.rollbackOptions = pickRollbackOptions(answer, question);
      if (choice !== 'rollback' && !progress.failure) progress.status = 'SKIPPED';
      break;
    case 'failed_targets':
      state.queue = [...(state.hosts ?? [])].filter(([, host]) => host.failure).map(([ip]) => ip);
      for (const ip of state.queue) resetForRetry(getStepProgress(state, ip));
      state.pendingConfirmation = undefined;
      break;
    case 'continue':
      state.pendingConfirmation = undefined;
  }
}

export function applyJournalRecord(state: RunState, record: JournalRecord): void {
  switch (record.phase) {
    case 'intent':
      if (!record.followUp)
        getStepProgress(state, record.place.ip).inFlight = { place: record.place, note: record.note };
      break;
    case 'written':
    case 'refused':
      return onWriteOutcome(state, record);
    case 'applied':
      return onApplied(state, record);
    case 'failed':
      return onFailed(state, record);
    case 'scoped':
      return queueHosts(state);
    case 'began': {
      const progress = getStepProgress(state, record.ip);
      progress.status = 'RUNNING';
      if (state.flow.rollback?.at_once) progress.rollback = 'PENDING_AGENT_CONFIRMATION';
      break;
    }
    case 'left': {
      const progress = getStepProgress(state, record.ip);
      state.queue.shift();
      if (progress.status === 'RUNNING') progress.status = 'SUCCESS';
      if (progress.failure && state.queue.length > 0) state.pendingConfirmation = { kind: 'continue', ip: record.ip };
      break;
    }
    case 'asked':
      state.asked = record;
      break;
    case 'answered':
      return onAnswered(state, record);
    case 'ended':
      state.asked = undefined;
      state.ended = { status: record.status, reason: record.reason };
      // A rollback that was confirmed must be confirmed again if the run is resumed.
      for (const progress of [state.global, ...(state.hosts?.values() ?? [])])
        if (progress.rollback === 'ROLLBACK_RUNNING') progress.rollback = 'PENDING_AGENT_CONFIRMATION';
  }
}

export function replayJournal(binding: ProcedureBinding, records: JournalRecord[]): RunState {
  const state = createRunState(binding);
  if (binding.from) restoreCheckpoint(state, binding.from.checkpoint);
  for (const record of records) applyJournalRecord(state, record);
  return state;
}
