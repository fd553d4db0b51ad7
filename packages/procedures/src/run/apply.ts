// Applies journal records to a run's state. It mutates the state, so a step costs the same with any number of hosts.
import { adviseRollbackOptions, pickRollbackOptions } from '../pam.ts';
import { restore } from './restore.ts';
import type { RollbackStatus } from './shapes.ts';
import {
  type Binding,
  type Fact,
  freshState,
  keyOf,
  type Lane,
  laneOf,
  listOf,
  newLane,
  type Place,
  type RunState,
  scopeOf,
  stepAt,
} from './state.ts';

type Of<Phase> = Extract<Fact, { phase: Phase }>;

function pass(state: RunState, lane: Lane, place: Place): void {
  lane.open = undefined;
  lane.past.push(keyOf(place));
  if (place.part === 'rollback' && listOf(state, place).at(-1)?.id === place.step) lane.rollback = 'ROLLBACK_SUCCESS';
}

function applied(state: RunState, { place, values, asks }: Omit<Of<'applied'>, 'phase'>): void {
  const lane = laneOf(state, place.ip);
  pass(state, lane, place);
  Object.assign(lane.values, values);
  if (place.part !== 'on_failure') state.lastSuccess = place.step;
  if (place.part === 'steps') lane.completed.push(place.step);
  if (asks !== undefined) state.owed = { kind: 'step', stage: place.step, reason: asks };
}

function rollbackFailure(state: RunState, { place, unanswered }: Of<'failed'>): RollbackStatus {
  if (listOf(state, place)[0]?.id !== place.step) return 'ROLLBACK_VERIFY_FAILED';
  return unanswered ? 'ROLLBACK_REQUEST_FAILED' : 'ROLLBACK_FAILED';
}

function failed(state: RunState, fact: Of<'failed'>): void {
  const { place, phase: _phase, ...failure } = fact;
  const { rollback, targets } = state.flow;
  const lane = laneOf(state, place.ip);
  if (place.part === 'on_failure' || (stepAt(state, place)?.optional && !failure.asks)) {
    lane.warnings.push(`${place.step}: ${failure.reason}`);
    pass(state, lane, place);
    return;
  }
  lane.open = undefined;
  lane.status = 'FAILED';
  lane.failure ??= { ...failure, stage: place.step };
  state.lastFailed = place.step;
  if (place.part === 'rollback') {
    lane.rollback = rollbackFailure(state, fact);
    lane.rollbackError = failure.reason;
  } else if (rollback && !rollback.at_once && (place.ip !== undefined || !targets)) {
    lane.rollback = 'PENDING_AGENT_CONFIRMATION';
    lane.rollbackOptions = pickRollbackOptions(failure.asks ?? {}, adviseRollbackOptions(rollback, place.step));
  }
}

function scoped(state: RunState): void {
  state.queue = scopeOf(state)?.targets ?? [];
  state.hosts = new Map(state.queue.map((ip) => [ip, newLane()]));
}

/** A host that was rolled back starts over. Any other host continues at the step that failed. */
function retry(lane: Lane): void {
  const untouched = lane.rollback === 'ROLLBACK_NOT_RUN' || lane.rollback === 'ROLLBACK_SKIPPED';
  const { completed, values } = lane;
  const kept = untouched && { completed, values, past: completed.map((step) => keyOf({ part: 'steps', step })) };
  Object.assign(lane, newLane(), { failure: undefined, rollbackError: undefined, rollbackOptions: undefined }, kept);
}

function reopen(state: RunState): void {
  Object.assign(state, { ended: undefined, declined: undefined, resumed: true });
  if (state.global.failure && state.global.rollback !== 'PENDING_AGENT_CONFIRMATION') retry(state.global);
  if (state.owed?.kind === 'continue') state.owed = undefined;
  if (state.hosts && state.queue.length === 0 && [...state.hosts.values()].some(({ failure }) => failure))
    state.owed = { kind: 'failed_targets' };
}

function answered(state: RunState, answer: Of<'answered'>): void {
  const { choice, by, at } = answer;
  const { asked } = state;
  Object.assign(state, { asked: undefined, answers: state.answers + 1, answeredAt: at });
  if (!asked) return reopen(state);
  if (choice === 'cancel' || choice === 'stop') {
    state.declined = { by, status: choice === 'stop' ? 'failed' : 'cancelled' };
    return;
  }
  const { question, place } = asked;
  const lane = laneOf(state, question.kind === 'continue' ? undefined : question.ip);
  switch (question.kind) {
    case 'changed_parameters': {
      const anew = { params: { ...state.params, ...state.changed }, global: newLane(), hosts: undefined, queue: [] };
      const forgotten = { resumed: false, owed: undefined, lastSuccess: undefined, lastFailed: undefined };
      Object.assign(state, choice === 'restart' && { ...anew, ...forgotten }, { changed: {}, confirmedBy: by });
      break;
    }
    case 'parameters':
      state.confirmedBy = by;
      break;
    case 'strategy':
      state.strategy = asked.strategy ?? state.strategy;
      break;
    case 'scope':
      scoped(state);
      break;
    case 'no_targets':
      // Forget the last step, which listed the hosts, so that it runs again.
      delete lane.values[state.flow.targets?.from ?? ''];
      lane.completed.pop();
      lane.past.pop();
      break;
    case 'step':
      if (place) lane.permitted.push(keyOf(place));
      else state.owed = undefined;
      break;
    case 'interrupted':
      if (choice === 'done' && place) applied(state, { place, values: {} });
      lane.open = undefined;
      break;
    case 'rollback':
      lane.rollback = choice === 'rollback' ? 'ROLLBACK_RUNNING' : 'ROLLBACK_SKIPPED';
      lane.rollbackOptions = pickRollbackOptions(answer, question);
      if (choice !== 'rollback' && !lane.failure) lane.status = 'SKIPPED';
      break;
    case 'failed_targets':
      state.queue = [...(state.hosts ?? [])].filter(([, host]) => host.failure).map(([ip]) => ip);
      for (const ip of state.queue) retry(laneOf(state, ip));
      state.owed = undefined;
      break;
    case 'continue':
      state.owed = undefined;
  }
}

export function apply(state: RunState, fact: Fact): void {
  switch (fact.phase) {
    case 'intent':
      laneOf(state, fact.place.ip).open = { place: fact.place, note: fact.note };
      break;
    case 'applied':
      return applied(state, fact);
    case 'failed':
      return failed(state, fact);
    case 'scoped':
      return scoped(state);
    case 'began': {
      const lane = laneOf(state, fact.ip);
      lane.status = 'RUNNING';
      if (state.flow.rollback?.at_once) lane.rollback = 'PENDING_AGENT_CONFIRMATION';
      break;
    }
    case 'left': {
      const lane = laneOf(state, fact.ip);
      state.queue.shift();
      if (lane.status === 'RUNNING') lane.status = 'SUCCESS';
      if (lane.failure && state.queue.length > 0) state.owed = { kind: 'continue', ip: fact.ip };
      break;
    }
    case 'asked':
      state.asked = fact;
      break;
    case 'answered':
      return answered(state, fact);
    case 'ended':
      state.asked = undefined;
      state.ended = { status: fact.status, reason: fact.reason };
      // A rollback that was confirmed must be confirmed again if the run is resumed.
      for (const lane of [state.global, ...(state.hosts?.values() ?? [])])
        if (lane.rollback === 'ROLLBACK_RUNNING') lane.rollback = 'PENDING_AGENT_CONFIRMATION';
  }
}

export function replay(binding: Binding, facts: Fact[]): RunState {
  const state = freshState(binding);
  if (binding.from) restore(state, binding.from.checkpoint);
  for (const fact of facts) apply(state, fact);
  return state;
}
