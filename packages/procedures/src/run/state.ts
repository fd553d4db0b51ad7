// A run's state is never stored. It is what its binding and the facts of its journal add up to.
import { type Flow, flowsOf, type RouteName, routeOf, type Skill, type SkillStep, stepsOf } from '../skill/schema.ts';
import type { Variables } from '../skill/text.ts';
import type { Checkpoint } from './checkpoint-shape.ts';
import type { Choice, HostStatus, RollbackStatus, RunQuestion, Values } from './shapes.ts';

/** A procedure with its parameters bound. It holds the skill as it was, so that editing the file changes no run. */
export interface Binding {
  runId: string;
  skill: Skill;
  intent: string;
  strategy: string;
  /** When nobody chose it, another is offered if it is not available. */
  strategyChosen: boolean;
  params: Variables;
  /** The names of the secret parameters that have a value. */
  secrets: string[];
  language: 'en' | 'zh-CN';
  /** The file that a script back end would run. */
  script?: string;
  /** Of an incident's plan: its cluster, and the approval that stands for a yes to the parameters. */
  cluster?: string;
  approved?: { by: string; at: number };
  /** Remarks for whoever confirms the parameters. */
  notes: string[];
  /** Where it takes up, and the given parameters that differ from that checkpoint's. */
  from?: { checkpoint: Checkpoint; changed: Variables };
}

export interface Place {
  /** Absent for a global step. */
  ip?: string;
  part: 'steps' | 'on_failure' | 'rollback';
  step: string;
}

export interface Failure {
  reason: string;
  rawOutput?: string;
  /** The back end gave no answer. */
  unanswered?: boolean;
  /** The action itself asked for a person, with its own advice. */
  asks?: { stopFirst?: boolean };
}

type Note = Record<string, unknown>;
export type Ending = { status: 'succeeded' | 'failed' | 'cancelled'; reason: string };

export type Fact =
  | { phase: 'intent'; place: Place; note?: Note }
  | { phase: 'applied'; place: Place; values: Values; asks?: string }
  | ({ phase: 'failed'; place: Place } & Failure)
  | { phase: 'scoped' }
  | { phase: 'began' | 'left'; ip: string }
  | { phase: 'asked'; question: RunQuestion; place?: Place; strategy?: string }
  /** After `ended`, it is a resume. `opens` marks the answer that sets the run going. */
  | { phase: 'answered'; choice: Choice; stopFirst?: boolean; by: string; at: number; opens: boolean }
  | ({ phase: 'ended' } & Ending);

/** The progress of the global steps, or of one host. */
export interface Lane {
  status: HostStatus;
  completed: string[];
  /** The keys of the steps that need not run again, and of those that a person has let through. */
  past: string[];
  permitted: string[];
  /** A step that began, and whose outcome is not known. */
  open?: { place: Place; note?: Note };
  failure?: Failure & { stage: string };
  rollback: RollbackStatus;
  stopFirst?: boolean;
  rollbackError?: string;
  values: Values;
  warnings: string[];
}

export interface RunState {
  binding: Binding;
  flow: Flow;
  strategy: string;
  params: Variables;
  /** Who confirmed the parameters. Until then, nothing runs. */
  confirmedBy?: string;
  changed: Variables;
  resumed: boolean;
  global: Lane;
  /** Absent until the scope is settled. */
  hosts?: Map<string, Lane>;
  /** The hosts that are not dealt with, the present one first. */
  queue: string[];
  /** What must be asked before anything else runs. */
  owed?:
    | { kind: 'continue'; ip: string }
    | { kind: 'step'; stage: string; reason: string }
    | { kind: 'failed_targets' };
  asked?: Extract<Fact, { phase: 'asked' }>;
  answers: number;
  answeredAt: number;
  /** A person's no. */
  declined?: { by: string; status: 'failed' | 'cancelled' };
  ended?: Ending;
  lastSuccess?: string;
  lastFailed?: string;
}

export function newLane(): Lane {
  return {
    status: 'PENDING',
    completed: [],
    past: [],
    permitted: [],
    rollback: 'ROLLBACK_NOT_RUN',
    values: {},
    warnings: [],
  };
}

export function freshState(binding: Binding): RunState {
  const { skill, intent, strategy, params, from, approved } = binding;
  const flow = flowsOf(skill)[intent] ?? skill;
  const progress = {
    global: newLane(),
    queue: [],
    answers: 0,
    answeredAt: approved?.at ?? 0,
    confirmedBy: approved?.by,
  };
  return { binding, flow, strategy, params, changed: from?.changed ?? {}, resumed: false, ...progress };
}

export const keyOf = ({ part, step }: Place): string => `${part}:${step}`;

export function laneOf(state: RunState, ip: string | undefined): Lane {
  const lane = ip === undefined ? state.global : state.hosts?.get(ip);
  if (!lane) throw new Error(`${ip} is not a target of this run`);
  return lane;
}

export function listOf({ flow }: RunState, { ip, part }: Omit<Place, 'step'>): SkillStep[] {
  if (part === 'steps') return ip === undefined ? flow.steps : flow.each_target;
  return part === 'rollback' ? (flow.rollback?.steps ?? []) : flow.on_failure;
}

export function stepAt(state: RunState, place: Place): SkillStep | undefined {
  return listOf(state, place).find(({ id }) => id === place.step);
}

/** What `{{NAME}}` stands for. A confirmed parameter outranks whatever an action printed. */
export function variablesOf(state: RunState, ip?: string): Variables {
  const lane = laneOf(state, ip);
  const own = { run_id: state.binding.runId, stop_first: lane.stopFirst ?? false, ...(ip && { target: ip }) };
  return { ...state.global.values, ...lane.values, ...state.params, ...own };
}

/** The back end of each action that the run may call. */
export function routesOf({ binding, flow, strategy }: RunState, under = strategy): Record<string, RouteName> {
  return Object.fromEntries(stepsOf(flow).map(({ run }) => [run, routeOf(binding.skill, under, run) ?? 'fake']));
}

export interface Scope {
  online: string[];
  targets: string[];
  /** Asked for, and not online. */
  absent: string[];
}

/** Undefined until the list of hosts is known. */
export function scopeOf({ flow, params, global }: RunState): Scope | undefined {
  const listed = flow.targets && (params[flow.targets.from] ?? global.values[flow.targets.from]);
  if (listed === undefined) return undefined;
  const online = [listed].flat().map(String);
  const wanted = [params[flow.targets?.only ?? ''] ?? []].flat().map(String);
  const isOnline = new Set(online);
  const targets = wanted.length > 0 ? wanted.filter((ip) => isOnline.has(ip)) : online;
  return { online, targets, absent: wanted.filter((ip) => !isOnline.has(ip)) };
}
