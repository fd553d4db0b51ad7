// Builds each kind of confirmation that a run asks a person for.
import { joinTexts, type Text, verbatim } from '@dod/runtime';
import { formatRollbackAdvice, withRollbackDefaults } from '../pam.ts';
import { fill } from '../skill/text.ts';
import { runMessages } from './messages.ts';
import { CHOICES, type QuestionKind, type RunQuestion } from './shapes.ts';
import { listed, sheetOf } from './sheet.ts';
import { type Fact, laneOf, type Place, type RunState, type Scope, variablesOf } from './state.ts';

type Asked = Extract<Fact, { phase: 'asked' }>;

function asked(state: RunState, kind: QuestionKind, lines: Text[], about: Partial<RunQuestion> = {}): Asked {
  const text = lines.map((line) => line[state.binding.language]).join('\n');
  const question = { id: state.answers + 1, kind, text, choices: [...CHOICES[kind]], ...about };
  return { phase: 'asked', question };
}

export function parameters(state: RunState): Asked {
  return asked(state, 'parameters', [...sheetOf(state).map(verbatim), runMessages.askParameters]);
}

export function changedParameters(state: RunState): Asked {
  const changes = Object.entries(state.changed).map(([name, value]) =>
    verbatim(`  ${name}: ${listed(state.params[name] ?? '')} → ${listed(value)}`),
  );
  return asked(state, 'changed_parameters', [
    ...sheetOf(state).map(verbatim),
    runMessages.changed,
    ...changes,
    runMessages.askChanged,
  ]);
}

export function strategy(state: RunState, why: string, other: string): Asked {
  const text = runMessages.askStrategy(state.strategy, why, other);
  return { ...asked(state, 'strategy', [text], { reason: why }), strategy: other };
}

export function scope(state: RunState, { targets, absent }: Scope): Asked {
  const strict = state.params[state.flow.targets?.all_or_nothing ?? ''] === true ? [runMessages.allOrNothing] : [];
  return asked(state, 'scope', [runMessages.offline(listed(absent)), ...strict, runMessages.askScope(listed(targets))]);
}

export function noTargets(state: RunState, { online, absent }: Scope): Asked {
  const why = absent.length > 0 ? [runMessages.offline(listed(absent))] : [];
  return asked(state, 'no_targets', [...why, runMessages.askNoTargets(listed(online))]);
}

export function step(state: RunState, place: Place, text: string): Asked {
  const about = { ip: place.ip, stage: place.step };
  return { ...asked(state, 'step', [verbatim(fill(text, variablesOf(state, place.ip)))], about), place };
}

export function interrupted(state: RunState, place: Place): Asked {
  const text = runMessages.askInterrupted(place.step, place.ip);
  return { ...asked(state, 'interrupted', [text], { ip: place.ip, stage: place.step }), place };
}

export function rollback(state: RunState, ip: string | undefined): Asked {
  const { failure, rollbackOptions, warnings, open } = laneOf(state, ip);
  const options = withRollbackDefaults(rollbackOptions);
  const what = ip ?? state.binding.skill.name;
  const lines = [
    ...(failure
      ? [joinTexts([verbatim(what), runMessages.failedAt(failure.stage, failure.reason)], verbatim(': '))]
      : []),
    ...warnings.map(runMessages.warning),
    ...(open ? [runMessages.rollbackBegan] : []),
    ...(failure && ip ? [formatRollbackAdvice(options)] : []),
    runMessages.askRollback(what),
  ];
  return asked(state, 'rollback', lines, { ip, stage: failure?.stage, reason: failure?.reason, ...options });
}

export function owed(state: RunState, what: NonNullable<RunState['owed']>): Asked {
  if (what.kind === 'step') return asked(state, 'step', [runMessages.askMarker(what.stage, what.reason)], what);
  if (what.kind === 'continue') {
    const text = runMessages.askContinue(what.ip, laneOf(state, what.ip).rollback, state.queue.length);
    return asked(state, 'continue', [text], what);
  }
  const hosts = [...(state.hosts ?? [])].filter(([, { failure }]) => failure).map(([ip]) => ip);
  return asked(state, 'failed_targets', [runMessages.askFailedTargets(listed(hosts))]);
}
