// Builds each kind of confirmation that a run asks a person for.
import { joinTexts, type Text, untranslatedText } from '@dod/runtime';
import { formatRollbackAdvice, withRollbackDefaults } from '../pam-deploy-options.ts';
import { fillTemplate } from '../skill/templates.ts';
import { guessFailureCause } from './likely-cause.ts';
import { runMessages } from './messages.ts';
import { CONFIRMATION_CHOICES, type ConfirmationKind, type RunConfirmation } from './schemas.ts';
import {
  getRunVariables,
  getStepProgress,
  type HostScope,
  type JournalRecord,
  type RunState,
  type StepPosition,
} from './state.ts';
import { formatRunSummary, formatTemplateValue } from './summary.ts';

type ConfirmationRecord = Extract<JournalRecord, { phase: 'asked' }>;

function buildConfirmation(
  state: RunState,
  kind: ConfirmationKind,
  lines: Text[],
  about: Partial<RunConfirmation> = {},
): ConfirmationRecord {
  const text = lines.map((line) => line[state.binding.language]).join('\n');
  const question = { id: state.answers + 1, kind, text, choices: [...CONFIRMATION_CHOICES[kind]], ...about };
  return { phase: 'asked', question };
}

export function buildParametersConfirmation(state: RunState): ConfirmationRecord {
  return buildConfirmation(state, 'parameters', [
    ...formatRunSummary(state).map(untranslatedText),
    runMessages.askParameters,
  ]);
}

export function buildChangedParamsConfirmation(state: RunState): ConfirmationRecord {
  const changes = Object.entries(state.changed).map(([name, value]) =>
    untranslatedText(`  ${name}: ${formatTemplateValue(state.params[name] ?? '')} → ${formatTemplateValue(value)}`),
  );
  return buildConfirmation(state, 'changed_parameters', [
    ...formatRunSummary(state).map(untranslatedText),
    runMessages.changed,
    ...changes,
    runMessages.askChanged,
  ]);
}

export function buildOtherStrategyConfirmation(state: RunState, why: string, other: string): ConfirmationRecord {
  const text = runMessages.askStrategy(state.strategy, why, other);
  return { ...buildConfirmation(state, 'strategy', [text], { reason: why }), strategy: other };
}

export function buildHostScopeConfirmation(state: RunState, { targets, absent }: HostScope): ConfirmationRecord {
  const strict = state.params[state.flow.targets?.all_or_nothing ?? ''] === true ? [runMessages.allOrNothing] : [];
  return buildConfirmation(state, 'scope', [
    runMessages.offline(formatTemplateValue(absent)),
    ...strict,
    runMessages.askScope(formatTemplateValue(targets)),
  ]);
}

export function buildRelistHostsConfirmation(state: RunState, { online, absent }: HostScope): ConfirmationRecord {
  const why = absent.length > 0 ? [runMessages.offline(formatTemplateValue(absent))] : [];
  return buildConfirmation(state, 'no_targets', [...why, runMessages.askNoTargets(formatTemplateValue(online))]);
}

export function buildStepConfirmation(state: RunState, place: StepPosition, text: string): ConfirmationRecord {
  const about = { ip: place.ip, stage: place.step };
  return {
    ...buildConfirmation(
      state,
      'step',
      [untranslatedText(fillTemplate(text, getRunVariables(state, place.ip)))],
      about,
    ),
    place,
  };
}

export function buildInterruptedStepConfirmation(state: RunState, place: StepPosition): ConfirmationRecord {
  const text = runMessages.askInterrupted(place.step, place.ip);
  return { ...buildConfirmation(state, 'interrupted', [text], { ip: place.ip, stage: place.step }), place };
}

export function buildRollbackConfirmation(state: RunState, ip: string | undefined): ConfirmationRecord {
  const { failure, rollbackOptions, warnings, inFlight } = getStepProgress(state, ip);
  const options = withRollbackDefaults(rollbackOptions);
  const what = ip ?? state.binding.skill.name;
  const lines = [
    ...(failure
      ? [
          joinTexts(
            [untranslatedText(what), runMessages.failedAt(failure.stage, failure.reason)],
            untranslatedText(': '),
          ),
          guessFailureCause(failure.reason, failure.rawOutput),
        ]
      : []),
    ...warnings.map(runMessages.warning),
    ...(inFlight ? [runMessages.rollbackBegan] : []),
    ...(failure && ip ? [formatRollbackAdvice(options)] : []),
    runMessages.askRollback(what),
  ];
  return buildConfirmation(state, 'rollback', lines, {
    ip,
    stage: failure?.stage,
    reason: failure?.reason,
    ...options,
  });
}

export function buildPendingConfirmation(
  state: RunState,
  what: NonNullable<RunState['pendingConfirmation']>,
): ConfirmationRecord {
  if (what.kind === 'step')
    return buildConfirmation(state, 'step', [runMessages.askMarker(what.stage, what.reason)], what);
  if (what.kind === 'continue') {
    const text = runMessages.askContinue(what.ip, getStepProgress(state, what.ip).rollback, state.queue.length);
    return buildConfirmation(state, 'continue', [text], what);
  }
  const hosts = [...(state.hosts ?? [])].filter(([, { failure }]) => failure).map(([ip]) => ip);
  return buildConfirmation(state, 'failed_targets', [runMessages.askFailedTargets(formatTemplateValue(hosts))]);
}
