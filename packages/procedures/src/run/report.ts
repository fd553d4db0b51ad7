// Builds a run's report from its state.
import { type Language } from '@dod/runtime';
import { toSavedOptions } from '../pam.ts';
import { filesOf } from './checkpoint.ts';
import { runMessages } from './messages.ts';
import type { HostStatus, RunReport } from './shapes.ts';
import { headOf, listed, settingOf } from './sheet.ts';
import { type Lane, type RunState, scopeOf } from './state.ts';

type Outcome = RunReport['global'];

function statusOf({ ended }: RunState, { status, past, open }: Lane): HostStatus {
  const isUntouched = (status === 'PENDING' || status === 'RUNNING') && past.length === 0 && !open;
  return ended && isUntouched ? 'SKIPPED' : status;
}

export function countsOf(state: RunState): RunReport['counts'] {
  const lanes = [...(state.hosts?.values() ?? [])];
  const count = (...wanted: HostStatus[]): number =>
    lanes.filter((one) => wanted.includes(statusOf(state, one))).length;
  return {
    online: scopeOf(state)?.online.length ?? 0,
    targets: lanes.length,
    succeeded: count('SUCCESS'),
    failed: count('FAILED'),
    skipped: count('SKIPPED'),
    pending: count('PENDING', 'RUNNING'),
    rolledBack: lanes.filter(({ rollback }) => rollback === 'ROLLBACK_SUCCESS').length,
  };
}

function outcomeOf({ completed, failure, rollback, rollbackOptions, rollbackError, values, warnings }: Lane): Outcome {
  return {
    completedSteps: completed,
    failedStage: failure?.stage,
    failureReason: failure?.reason,
    rawOutput: failure?.rawOutput,
    rollbackStatus: rollback,
    ...toSavedOptions(rollbackOptions),
    rollbackError,
    logFile: values.LOG_FILE?.toString(),
    warnings,
  };
}

function detailsOf(language: Language, one: Outcome): string[] {
  const output = one.rawOutput?.trim().split('\n').slice(-10) ?? [];
  return [
    ...(one.failedStage === undefined
      ? []
      : [runMessages.failedAt(one.failedStage, one.failureReason ?? '')[language]]),
    ...output.filter(Boolean).map((line) => `| ${line}`),
    ...(one.rollbackStatus === 'ROLLBACK_NOT_RUN' ? [] : [`${one.rollbackStatus} ${one.rollbackError ?? ''}`.trim()]),
    ...one.warnings.map((warning) => runMessages.warning(warning)[language]),
  ].map((line) => `    ${line}`);
}

export function reportOf(state: RunState): RunReport {
  const { binding, ended, resumed } = state;
  const { language } = binding;
  const status = ended?.status ?? (state.asked ? 'waiting' : 'running');
  const { [state.flow.targets?.from ?? '']: _hosts, ...produced } = state.global.values;
  const artifacts = { ...produced, ...(state.confirmedBy && filesOf(state)) };
  const counts = countsOf(state);
  const onlineIps = scopeOf(state)?.online ?? [];
  const global = outcomeOf(state.global);
  const hosts = [...(state.hosts ?? [])].map(([ip, lane]) => ({
    ip,
    status: statusOf(state, lane),
    ...outcomeOf(lane),
  }));
  const lines = [
    runMessages.outcome(binding.runId, status, resumed)[language],
    ...(ended && ended.reason !== runMessages.tally(counts)[language] ? [ended.reason] : []),
    ...headOf(state),
    ...Object.entries(artifacts).map(([name, value]) => `${name}: ${listed(value)}`),
    ...detailsOf(language, global),
    ...(state.hosts ? [runMessages.tally(counts)[language]] : []),
    ...(!state.hosts && scopeOf(state)
      ? [runMessages.online(counts.online)[language], ...onlineIps.map((ip) => `  ${ip}`)]
      : []),
    ...hosts.flatMap((host) => [
      `  ${host.ip}  ${host.status}  ${host.logFile ?? ''}`.trimEnd(),
      ...detailsOf(language, host),
    ]),
  ];
  const figures = { resumed, artifacts, counts, onlineIps, global, hosts, text: lines.join('\n') };
  return { runId: binding.runId, status, reason: ended?.reason ?? null, ...settingOf(state), ...figures };
}
