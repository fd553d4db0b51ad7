// The questions that a run puts to a person.
import { fill } from '../skill/text.ts';
import { CHOICES, type QuestionKind, type RunQuestion } from './shapes.ts';
import { listed, sheetOf } from './sheet.ts';
import { type Fact, laneOf, type Place, type RunState, type Scope, variablesOf } from './state.ts';
import { wordsOf } from './words/index.ts';

type Asked = Extract<Fact, { phase: 'asked' }>;

function asked(state: RunState, kind: QuestionKind, lines: string[], about: Partial<RunQuestion> = {}): Asked {
  const question = { id: state.answers + 1, kind, text: lines.join('\n'), choices: [...CHOICES[kind]], ...about };
  return { phase: 'asked', question };
}

export function parameters(state: RunState): Asked {
  return asked(state, 'parameters', [...sheetOf(state), wordsOf(state.binding).askParameters]);
}

export function changedParameters(state: RunState): Asked {
  const words = wordsOf(state.binding);
  const changes = Object.entries(state.changed).map(
    ([name, value]) => `  ${name}: ${listed(state.params[name] ?? '')} → ${listed(value)}`,
  );
  return asked(state, 'changed_parameters', [...sheetOf(state), words.changed, ...changes, words.askChanged]);
}

export function strategy(state: RunState, why: string, other: string): Asked {
  const text = wordsOf(state.binding).askStrategy(state.strategy, why, other);
  return { ...asked(state, 'strategy', [text], { reason: why }), strategy: other };
}

export function scope(state: RunState, { targets, absent }: Scope): Asked {
  const words = wordsOf(state.binding);
  const strict = state.params[state.flow.targets?.all_or_nothing ?? ''] === true ? [words.allOrNothing] : [];
  return asked(state, 'scope', [words.offline(listed(absent)), ...strict, words.askScope(listed(targets))]);
}

export function noTargets(state: RunState, { online, absent }: Scope): Asked {
  const words = wordsOf(state.binding);
  const why = absent.length > 0 ? [words.offline(listed(absent))] : [];
  return asked(state, 'no_targets', [...why, words.askNoTargets(listed(online))]);
}

export function step(state: RunState, place: Place, text: string): Asked {
  const about = { ip: place.ip, stage: place.step };
  return { ...asked(state, 'step', [fill(text, variablesOf(state, place.ip))], about), place };
}

export function interrupted(state: RunState, place: Place): Asked {
  const text = wordsOf(state.binding).askInterrupted(place.step, place.ip);
  return { ...asked(state, 'interrupted', [text], { ip: place.ip, stage: place.step }), place };
}

export function rollback(state: RunState, ip: string | undefined): Asked {
  const words = wordsOf(state.binding);
  const { failure, stopFirst = false, warnings, open } = laneOf(state, ip);
  const what = ip ?? state.binding.skill.name;
  const lines = [
    ...(failure ? [`${what}: ${words.failedAt(failure.stage, failure.reason)}`] : []),
    ...warnings.map(words.warning),
    ...(open ? [words.rollbackBegan] : []),
    ...(failure && ip ? [words.rollbackAdvice(stopFirst)] : []),
    words.askRollback(what),
  ];
  return asked(state, 'rollback', lines, { ip, stage: failure?.stage, reason: failure?.reason, stopFirst });
}

export function owed(state: RunState, what: NonNullable<RunState['owed']>): Asked {
  const words = wordsOf(state.binding);
  if (what.kind === 'step') return asked(state, 'step', [words.askMarker(what.stage, what.reason)], what);
  if (what.kind === 'continue') {
    const text = words.askContinue(what.ip, laneOf(state, what.ip).rollback, state.queue.length);
    return asked(state, 'continue', [text], what);
  }
  const hosts = [...(state.hosts ?? [])].filter(([, { failure }]) => failure).map(([ip]) => ip);
  return asked(state, 'failed_targets', [words.askFailedTargets(listed(hosts))]);
}
