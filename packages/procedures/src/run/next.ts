// Decides what a run does next. Only this file orders the steps, and it reaches no action without a confirmation.
import type { SkillStep } from '../skill/schema.ts';
import { millisecondsOf } from '../skill/text.ts';
import { runMessages } from './messages.ts';
import * as ask from './questions.ts';
import { countsOf } from './report.ts';
import {
  type Ending,
  type Fact,
  keyOf,
  type Lane,
  laneOf,
  listOf,
  type Place,
  type RunState,
  scopeOf,
  stepAt,
} from './state.ts';

export interface Act {
  phase: 'act';
  place: Place;
  step: SkillStep;
  pauseMs: number;
}
export type Move = Act | Extract<Fact, { phase: 'scoped' | 'began' | 'left' | 'asked' | 'ended' }>;

function pauseBefore(state: RunState, place: Place, step: SkillStep): string | undefined {
  const { pauses } = state.binding.skill;
  const { past } = laneOf(state, place.ip);
  if (step.pause_before !== undefined) return step.pause_before;
  if (place.part === 'on_failure') return listOf(state, place)[0] === step ? pauses.after_failure : undefined;
  if (place.part === 'rollback' && listOf(state, place)[0] === step) return undefined;
  if (past.length > 0) return place.ip === undefined ? pauses.between_steps : pauses.between_target_steps;
  const isLaterHost = place.ip !== undefined && state.queue.length < (state.hosts?.size ?? 0);
  return isLaterHost ? pauses.between_targets : undefined;
}

function nextOfList(state: RunState, ip: string | undefined, part: Place['part']): Move | undefined {
  const lane = laneOf(state, ip);
  const step = listOf(state, { ip, part }).find(({ id }) => !lane.past.includes(keyOf({ part, step: id })));
  if (!step) return undefined;
  const place = { ip, part, step: step.id };
  if (step.confirm && !lane.permitted.includes(keyOf(place))) return ask.step(state, place, step.confirm);
  return { phase: 'act', place, step, pauseMs: millisecondsOf(pauseBefore(state, place, step), state.params) };
}

/** An interrupted step is repeated only if it is repeatable, or if the cluster shows whether it took effect. */
function afterInterruption(state: RunState, { open, rollback }: Lane): Move | undefined {
  const step = open && stepAt(state, open.place);
  if (!open || !step || (open.place.part === 'rollback' && rollback !== 'ROLLBACK_RUNNING')) return undefined;
  const isSafe = state.binding.skill.actions[step.run]?.repeatable || open.note;
  return isSafe ? { phase: 'act', place: open.place, step, pauseMs: 0 } : ask.interrupted(state, open.place);
}

function afterFailure(state: RunState, ip: string | undefined): Move | undefined {
  const { failure, rollback } = laneOf(state, ip);
  const isCleaned = failure && (ip !== undefined || !state.flow.targets);
  const cleaning = isCleaned ? nextOfList(state, ip, 'on_failure') : undefined;
  if (cleaning) return cleaning;
  if (rollback === 'PENDING_AGENT_CONFIRMATION') return ask.rollback(state, ip);
  return rollback === 'ROLLBACK_RUNNING' ? nextOfList(state, ip, 'rollback') : undefined;
}

function nextOfLane(state: RunState, ip: string | undefined): Move | undefined {
  const lane = laneOf(state, ip);
  const owed = afterInterruption(state, lane) ?? afterFailure(state, ip);
  return owed ?? (lane.failure || lane.status === 'SKIPPED' ? undefined : nextOfList(state, ip, 'steps'));
}

function nextOfScope(state: RunState): Move | undefined {
  const scope = state.hosts ? undefined : scopeOf(state);
  if (!scope || (state.flow.each_target.length === 0 && !state.flow.rollback)) return undefined;
  if (scope.targets.length === 0) return ask.noTargets(state, scope);
  return scope.absent.length > 0 ? ask.scope(state, scope) : { phase: 'scoped' };
}

function outcomeOf(state: RunState): Ending {
  const { language } = state.binding;
  const { failure } = state.global;
  if (failure) return { status: 'failed', reason: runMessages.failedAt(failure.stage, failure.reason)[language] };
  if (state.flow.targets && !state.hosts && !scopeOf(state))
    return { status: 'failed', reason: runMessages.notProduced(state.flow.targets.from)[language] };
  const counts = countsOf(state);
  if (!state.hosts) return { status: 'succeeded', reason: runMessages.allDone[language] };
  const status = counts.failed > 0 ? 'failed' : counts.succeeded > 0 ? 'succeeded' : 'cancelled';
  return { status, reason: runMessages.tally(counts)[language] };
}

export function next(state: RunState): Move {
  // The executor opens some confirmations itself. An open one comes first, so that a cancelled run stops there.
  if (state.asked) return state.asked;
  const [ip] = state.queue;
  if (state.declined) {
    const { by, status } = state.declined;
    return { phase: 'ended', status, reason: runMessages.stoppedBy(by)[state.binding.language] };
  }
  if (Object.keys(state.changed).length > 0) return ask.changedParameters(state);
  if (ip !== undefined && laneOf(state, ip).rollback === 'PENDING_AGENT_CONFIRMATION' && !state.confirmedBy)
    return ask.rollback(state, ip);
  if (!state.confirmedBy) return ask.parameters(state);
  if (state.owed) return ask.owed(state, state.owed);

  const isRollingBack = ip !== undefined && laneOf(state, ip).failure;
  const isOver = state.hosts && ip === undefined;
  const global = isRollingBack || isOver ? undefined : (nextOfScope(state) ?? nextOfLane(state, undefined));
  if (global) return global;
  if (ip === undefined || state.global.failure) return { phase: 'ended', ...outcomeOf(state) };
  if (laneOf(state, ip).status === 'PENDING') return { phase: 'began', ip };
  return nextOfLane(state, ip) ?? { phase: 'left', ip };
}

/** Whether the run can stop before this step without leaving a host or a rollback half done. */
export function isSafePoint(state: RunState, move: Move): boolean {
  if (move.phase !== 'act') return move.phase === 'asked' || move.phase === 'began';
  const { ip, part } = move.place;
  const { past, open } = laneOf(state, ip);
  return part === 'steps' && !open?.note && (ip === undefined || (past.length === 0 && !open));
}
