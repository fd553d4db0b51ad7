// A run's state is never stored. It is rebuilt from the run's binding and the records of its journal.
import { type Language } from '@dod/runtime';
import { getRollbackVariables, type RollbackOptions } from '../pam-deploy-options.ts';
import {
  type ActionRouteName,
  findActionBackend,
  getFlowsByIntent,
  listAllSteps,
  type Skill,
  type SkillFlow,
  type SkillStep,
} from '../skill/schema.ts';
import type { TemplateVariables } from '../skill/templates.ts';
import type { Checkpoint } from './checkpoint-schema.ts';
import type { ConfirmationChoice, HostStatus, RollbackStatus, RunConfirmation, RunValues } from './schemas.ts';

/** A procedure with its parameters bound. It holds a copy of the skill, so editing the file changes no run. */
export interface ProcedureBinding {
  runId: string;
  skill: Skill;
  intent: string;
  strategy: string;
  /** False for the default strategy. Then another is offered if this one is not available. */
  strategyChosen: boolean;
  params: TemplateVariables;
  /** The names of the secret parameters that have a value. */
  secrets: string[];
  language: Language;
  /** The file that a script back end would run. */
  script?: string;
  /** Set when the run is an incident's plan. Its approval replaces the confirmation of the parameters. */
  cluster?: string;
  approved?: { by: string; at: number };
  /** Remarks for whoever confirms the parameters. */
  notes: string[];
  /** The checkpoint that the run resumes from, and the given parameters that differ from the checkpoint's. */
  from?: { checkpoint: Checkpoint; changed: TemplateVariables };
}

export interface StepPosition {
  /** Absent for a global step. */
  ip?: string;
  part: 'steps' | 'on_failure' | 'rollback';
  step: string;
}

export interface StepFailure {
  reason: string;
  rawOutput?: string;
  /** The back end gave no answer. */
  unanswered?: boolean;
  /** Set when the action itself asked for a confirmation. It holds the action's advice for the rollback. */
  asks?: RollbackOptions;
}

type Note = Record<string, unknown>;
export type ProcedureResult = { status: 'succeeded' | 'failed' | 'cancelled'; reason: string };

export type JournalRecord =
  /** `followUp` names a further write that a Kubernetes step needed to take effect. */
  | { phase: 'intent'; place: StepPosition; note?: Note; followUp?: string }
  /** The outcome of a write to a cluster. The step goes on until its target is healthy or has failed. */
  | { phase: 'written' | 'refused'; place: StepPosition; note: Note; followUp?: string; reason?: string }
  | { phase: 'applied'; place: StepPosition; values: RunValues; asks?: string }
  | ({ phase: 'failed'; place: StepPosition } & StepFailure)
  | { phase: 'scoped' }
  | { phase: 'began' | 'left'; ip: string }
  | { phase: 'asked'; question: RunConfirmation; place?: StepPosition; strategy?: string }
  /** After `ended`, this record resumes the run. `opens` marks the answer that starts the first step. */
  | ({ phase: 'answered'; choice: ConfirmationChoice; by: string; at: number; opens: boolean } & RollbackOptions)
  | ({ phase: 'ended' } & ProcedureResult);

/** The progress of the global steps, or of one host. */
export interface StepProgress {
  status: HostStatus;
  completed: string[];
  /** The keys of the steps that need not run again, and of the steps that a person has confirmed. */
  finishedKeys: string[];
  confirmedKeys: string[];
  /** A step that began, and whose outcome is not known. */
  inFlight?: { place: StepPosition; note?: Note; isWritten?: boolean };
  failure?: StepFailure & { stage: string };
  rollback: RollbackStatus;
  rollbackOptions?: RollbackOptions;
  rollbackError?: string;
  values: RunValues;
  warnings: string[];
}

export interface RunState {
  binding: ProcedureBinding;
  flow: SkillFlow;
  strategy: string;
  params: TemplateVariables;
  /** Who confirmed the parameters. Until then, nothing runs. */
  confirmedBy?: string;
  changed: TemplateVariables;
  resumed: boolean;
  /** The names of the Kubernetes actions that have changed their targets. */
  writtenActions: string[];
  global: StepProgress;
  /** Absent until the scope is settled. */
  hosts?: Map<string, StepProgress>;
  /** The hosts that are not finished, with the current one first. */
  queue: string[];
  /** A confirmation that must be answered before anything else runs. */
  pendingConfirmation?:
    | { kind: 'continue'; ip: string }
    | { kind: 'step'; stage: string; reason: string }
    | { kind: 'failed_targets' };
  asked?: Extract<JournalRecord, { phase: 'asked' }>;
  answers: number;
  answeredAt: number;
  /** Set when a person answered no. */
  declined?: { by: string; status: 'failed' | 'cancelled' };
  ended?: ProcedureResult;
  lastSuccess?: string;
  lastFailed?: string;
}

export function createStepProgress(): StepProgress {
  return {
    status: 'PENDING',
    completed: [],
    finishedKeys: [],
    confirmedKeys: [],
    rollback: 'ROLLBACK_NOT_RUN',
    values: {},
    warnings: [],
  };
}

export function createRunState(binding: ProcedureBinding): RunState {
  const { skill, intent, strategy, params, from, approved } = binding;
  const flow = getFlowsByIntent(skill)[intent] ?? skill;
  const progress = {
    global: createStepProgress(),
    queue: [],
    writtenActions: [],
    answers: 0,
    answeredAt: approved?.at ?? 0,
    confirmedBy: approved?.by,
  };
  return { binding, flow, strategy, params, changed: from?.changed ?? {}, resumed: false, ...progress };
}

export const getStepKey = ({ part, step }: StepPosition): string => `${part}:${step}`;

export function getStepProgress(state: RunState, ip: string | undefined): StepProgress {
  const progress = ip === undefined ? state.global : state.hosts?.get(ip);
  if (!progress) throw new Error(`${ip} is not a target of this run`);
  return progress;
}

export function listStepsOfFlowPart({ flow }: RunState, { ip, part }: Omit<StepPosition, 'step'>): SkillStep[] {
  if (part === 'steps') return ip === undefined ? flow.steps : flow.each_target;
  return part === 'rollback' ? (flow.rollback?.steps ?? []) : flow.on_failure;
}

export function findProcedureStep(state: RunState, place: StepPosition): SkillStep | undefined {
  return listStepsOfFlowPart(state, place).find(({ id }) => id === place.step);
}

/** The values for `{{NAME}}`. A confirmed parameter takes precedence over an action's output. */
export function getRunVariables(state: RunState, ip?: string): TemplateVariables {
  const progress = getStepProgress(state, ip);
  const own = {
    run_id: state.binding.runId,
    ...getRollbackVariables(progress.rollbackOptions),
    ...(ip && { target: ip }),
  };
  return { ...state.global.values, ...progress.values, ...state.params, ...own };
}

/** The back end of each action that the run may call. */
export function resolveActionBackends(
  { binding, flow, strategy }: RunState,
  under = strategy,
): Record<string, ActionRouteName> {
  return Object.fromEntries(
    listAllSteps(flow).map(({ run }) => [run, findActionBackend(binding.skill, under, run) ?? 'fake']),
  );
}

export interface HostScope {
  online: string[];
  targets: string[];
  /** The hosts that were requested but are not online. */
  absent: string[];
}

/** Undefined until the list of hosts is known. */
export function getHostScope({ flow, params, global }: RunState): HostScope | undefined {
  const listed = flow.targets && (params[flow.targets.from] ?? global.values[flow.targets.from]);
  if (listed === undefined) return undefined;
  const online = [listed].flat().map(String);
  const wanted = [params[flow.targets?.only ?? ''] ?? []].flat().map(String);
  const isOnline = new Set(online);
  const targets = wanted.length > 0 ? wanted.filter((ip) => isOnline.has(ip)) : online;
  return { online, targets, absent: wanted.filter((ip) => !isOnline.has(ip)) };
}
