// Builds a run's report from its state.
import { type Language } from '@dod/runtime';
import { toSavedRollbackOptions } from '../pam-deploy-options.ts';
import { getRunFilePaths } from './build-checkpoint.ts';
import { listNextSteps, summarizeRun } from './conclusion.ts';
import { guessFailureCause } from './likely-cause.ts';
import { runMessages } from './messages.ts';
import type { HostStatus, RunReport } from './schemas.ts';
import { getHostScope, type RunState, type StepProgress } from './state.ts';
import { formatRunHeader, formatTemplateValue, getRunSettings } from './summary.ts';

type Outcome = RunReport['global'];

function getHostStatus({ ended }: RunState, { status, finishedKeys, inFlight }: StepProgress): HostStatus {
  const isUntouched = (status === 'PENDING' || status === 'RUNNING') && finishedKeys.length === 0 && !inFlight;
  return ended && isUntouched ? 'SKIPPED' : status;
}

export function countHostsByStatus(state: RunState): RunReport['counts'] {
  const hosts = [...(state.hosts?.values() ?? [])];
  const count = (...wanted: HostStatus[]): number =>
    hosts.filter((one) => wanted.includes(getHostStatus(state, one))).length;
  return {
    online: getHostScope(state)?.online.length ?? 0,
    targets: hosts.length,
    succeeded: count('SUCCESS'),
    failed: count('FAILED'),
    skipped: count('SKIPPED'),
    pending: count('PENDING', 'RUNNING'),
    rolledBack: hosts.filter(({ rollback }) => rollback === 'ROLLBACK_SUCCESS').length,
  };
}

function buildOutcome({
  completed,
  inFlight,
  failure,
  rollback,
  rollbackOptions,
  rollbackError,
  values,
  warnings,
}: StepProgress): Outcome {
  return {
    completedSteps: completed,
    currentStep: inFlight?.place.step,
    failedStage: failure?.stage,
    failureReason: failure?.reason,
    rawOutput: failure?.rawOutput,
    rollbackStatus: rollback,
    ...toSavedRollbackOptions(rollbackOptions),
    rollbackError,
    logFile: values.LOG_FILE?.toString(),
    warnings,
  };
}

function formatDetails(language: Language, one: Outcome): string[] {
  const output = one.rawOutput?.trim().split('\n').slice(-10) ?? [];
  return [
    ...(one.failedStage === undefined
      ? []
      : [runMessages.failedAt(one.failedStage, one.failureReason ?? '')[language]]),
    ...output.filter(Boolean).map((line) => `| ${line}`),
    ...(one.failedStage === undefined ? [] : [guessFailureCause(one.failureReason, one.rawOutput)[language]]),
    ...(one.rollbackStatus === 'ROLLBACK_NOT_RUN'
      ? []
      : [`${runMessages.hostStatus(one.rollbackStatus)[language]} ${one.rollbackError ?? ''}`.trim()]),
    ...one.warnings.map((warning) => runMessages.warning(warning)[language]),
  ].map((line) => `    ${line}`);
}

export function buildRunReport(state: RunState): RunReport {
  const { binding, ended, resumed } = state;
  const { language } = binding;
  const status = ended?.status ?? (state.asked ? 'waiting' : 'running');
  const { [state.flow.targets?.from ?? '']: _hosts, ...produced } = state.global.values;
  const artifacts = { ...produced, ...(state.confirmedBy && getRunFilePaths(state)) };
  const counts = countHostsByStatus(state);
  const onlineIps = getHostScope(state)?.online ?? [];
  const global = buildOutcome(state.global);
  const hosts = [...(state.hosts ?? [])].map(([ip, progress]) => ({
    ip,
    status: getHostStatus(state, progress),
    ...buildOutcome(progress),
  }));
  const nextSteps = listNextSteps(state, { status, counts, hosts }).map((step) => step[language]);
  const summary = summarizeRun(state, { status, counts, hosts });
  const lines = [
    runMessages.outcome(binding.runId, status, resumed)[language],
    ...(ended && ended.reason !== runMessages.tally(counts)[language] ? [ended.reason] : []),
    ...formatRunHeader(state),
    ...Object.entries(artifacts).map(([name, value]) => `${name}: ${formatTemplateValue(value)}`),
    ...formatDetails(language, global),
    ...(state.hosts ? [runMessages.tally(counts)[language]] : []),
    ...(!state.hosts && getHostScope(state)
      ? [runMessages.online(counts.online)[language], ...onlineIps.map((ip) => `  ${ip}`)]
      : []),
    ...hosts.flatMap((host) => [
      `  ${host.ip}  ${runMessages.hostStatus(host.status)[language]}  ${host.logFile ?? ''}`.trimEnd(),
      ...formatDetails(language, host),
    ]),
    ...(nextSteps.length > 0 ? [runMessages.nextSteps[language], ...nextSteps.map((step) => `  - ${step}`)] : []),
    runMessages.summary(summary)[language],
  ];
  const words = { nextSteps, summary: summary[language], text: lines.join('\n') };
  const figures = { resumed, artifacts, counts, onlineIps, global, hosts, ...words };
  return { runId: binding.runId, status, reason: ended?.reason ?? null, ...getRunSettings(state), ...figures };
}
