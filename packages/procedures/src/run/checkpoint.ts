import { checkpointMode, toSavedOptions } from '../pam.ts';
import { fill } from '../skill/text.ts';
import type { Checkpoint } from './checkpoint-shape.ts';
import { type Lane, type RunState, routesOf, scopeOf, variablesOf } from './state.ts';

const camelCase = (name: string): string =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** Paths are relative to the workdir. A `fake` run has none, so it never overwrites the checkpoint of a real run. */
export function filesOf(state: RunState): { checkpointPath?: string; traceFilePath?: string } {
  if (state.strategy === 'fake') return {};
  const pathOf = (template: string): string =>
    fill(template, variablesOf(state), (text) => text.replace(/[^\p{L}\p{N}.+-]|^\./gu, '_'));
  const { checkpoint } = state.flow;
  const { trace_file: trace } = state.binding.skill;
  return { ...(checkpoint && { checkpointPath: pathOf(checkpoint) }), ...(trace && { traceFilePath: pathOf(trace) }) };
}

function hostStateOf(lane: Lane): Checkpoint['ipStates'][string] {
  return {
    status: lane.status,
    completedSteps: lane.completed,
    currentStage: lane.open?.place.step,
    failedStage: lane.failure?.stage,
    failureReason: lane.failure?.reason,
    rollbackStatus: lane.rollback,
    ...toSavedOptions(lane.rollbackOptions),
    logFile: lane.values.LOG_FILE?.toString(),
  };
}

function pendingOf(state: RunState): string {
  const [ip = ''] = state.queue;
  const isPending = state.hosts?.get(ip)?.rollback === 'PENDING_AGENT_CONFIRMATION';
  return isPending ? `${state.flow.rollback?.steps[0]?.run}:${ip}` : (state.asked?.question.kind ?? '');
}

export function checkpointOf(state: RunState, now: Date): Checkpoint {
  const { binding, flow, global } = state;
  const { skill } = binding;
  const { checkpointPath, traceFilePath } = filesOf(state);
  const actionBackends = routesOf(state);
  const paramsOf = (control: boolean): Checkpoint['params'] =>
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
    mode: checkpointMode(Object.values(actionBackends)),
    executionStrategy: state.strategy.replaceAll('-', '_'),
    actionBackends,
    skillVersion: skill.name,
    scriptEntry: binding.script,
    checkpointPath,
    resumeFromCheckpoint: state.resumed,
    params: paramsOf(false),
    control: paramsOf(true),
    artifacts: {
      ...(traceFilePath && { traceFilePath }),
      ...Object.fromEntries(produced.map(([name, value]) => [camelCase(name), value])),
    },
    onlineIps: scopeOf(state)?.online ?? [],
    targetIps: [...(state.hosts?.keys() ?? [])],
    completedGlobalSteps: global.completed,
    currentGlobalStep: global.open?.place.step,
    ipStates: Object.fromEntries([...(state.hosts ?? [])].map(([ip, lane]) => [ip, hostStateOf(lane)])),
    lastSuccessStep: state.lastSuccess ?? '',
    lastFailedStep: state.lastFailed ?? '',
    pendingConfirmation: pendingOf(state),
    updatedAt: now.toISOString(),
  };
}
