import { getCheckpointMode, toSavedRollbackOptions } from '../pam-deploy-options.ts';
import { fillTemplate } from '../skill/templates.ts';
import type { Checkpoint } from './checkpoint-schema.ts';
import { getHostScope, getRunVariables, type RunState, resolveActionBackends, type StepProgress } from './state.ts';

const camelCase = (name: string): string =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** Paths are relative to the workdir. A `fake` run has none, so it never overwrites the checkpoint of a real run. */
export function getRunFilePaths(state: RunState): { checkpointPath?: string; traceFilePath?: string } {
  if (state.strategy === 'fake') return {};
  const fillPath = (template: string): string =>
    fillTemplate(template, getRunVariables(state), (text) => text.replace(/[^\p{L}\p{N}.+-]|^\./gu, '_'));
  const { checkpoint } = state.flow;
  const { trace_file: trace } = state.binding.skill;
  return {
    ...(checkpoint && { checkpointPath: fillPath(checkpoint) }),
    ...(trace && { traceFilePath: fillPath(trace) }),
  };
}

function buildHostState(progress: StepProgress): Checkpoint['ipStates'][string] {
  return {
    status: progress.status,
    completedSteps: progress.completed,
    currentStage: progress.inFlight?.place.step,
    failedStage: progress.failure?.stage,
    failureReason: progress.failure?.reason,
    rollbackStatus: progress.rollback,
    ...toSavedRollbackOptions(progress.rollbackOptions),
    logFile: progress.values.LOG_FILE?.toString(),
  };
}

function describePendingConfirmation(state: RunState): string {
  const [ip = ''] = state.queue;
  const isPending = state.hosts?.get(ip)?.rollback === 'PENDING_AGENT_CONFIRMATION';
  return isPending ? `${state.flow.rollback?.steps[0]?.run}:${ip}` : (state.asked?.question.kind ?? '');
}

export function buildCheckpoint(state: RunState, now: Date): Checkpoint {
  const { binding, flow, global } = state;
  const { skill } = binding;
  const { checkpointPath, traceFilePath } = getRunFilePaths(state);
  const actionBackends = resolveActionBackends(state);
  const selectParams = (control: boolean): Checkpoint['params'] =>
    Object.fromEntries(
      Object.entries(state.params).filter(
        ([name]) => !skill.parameters[name]?.hidden && skill.parameters[name]?.control === control,
      ),
    );
  const produced = Object.entries(global.values).filter(([name]) => name !== flow.targets?.from);
  return {
    runId: binding.runId,
    procedure: skill.name,
    intent: binding.intent,
    mode: getCheckpointMode(Object.values(actionBackends)),
    executionStrategy: state.strategy.replaceAll('-', '_'),
    actionBackends,
    skillVersion: skill.name,
    scriptEntry: binding.script,
    checkpointPath,
    resumeFromCheckpoint: state.resumed,
    params: selectParams(false),
    control: selectParams(true),
    artifacts: {
      ...(traceFilePath && { traceFilePath }),
      ...Object.fromEntries(produced.map(([name, value]) => [camelCase(name), value])),
    },
    onlineIps: getHostScope(state)?.online ?? [],
    targetIps: [...(state.hosts?.keys() ?? [])],
    completedGlobalSteps: global.completed,
    currentGlobalStep: global.inFlight?.place.step,
    ipStates: Object.fromEntries([...(state.hosts ?? [])].map(([ip, progress]) => [ip, buildHostState(progress)])),
    lastSuccessStep: state.lastSuccess ?? '',
    lastFailedStep: state.lastFailed ?? '',
    pendingConfirmation: describePendingConfirmation(state),
    updatedAt: now.toISOString(),
  };
}
