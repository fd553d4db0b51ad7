// Validates the rules that span several keys of a skill file.

import { findClosestName } from '@dod/runtime';
import { getRollbackVariables, STOP_FIRST_AFTER_KEY } from '../pam-deploy-options.ts';
import { parseParamValue } from './parameters.ts';
import {
  findActionBackend,
  getFlowsByIntent,
  type Skill,
  type SkillFlow,
  type SkillParameter,
  type SkillStep,
} from './schema.ts';
import { listPlaceholders, normalizeName } from './templates.ts';

type Path = PropertyKey[];
type FrontMatter = Omit<Skill, 'usage'>;
export interface SkillProblem {
  path: Path;
  message: string;
}

const ROLLBACK_VARIABLES = Object.keys(getRollbackVariables());
const RESERVED = ['target', 'run_id', ...ROLLBACK_VARIABLES];

function hint(name: string, known: string[]): string {
  const nearest = findClosestName(name, known);
  return nearest ? ` The nearest is ${nearest}` : '';
}

function* checkVariableNames(
  skill: FrontMatter,
  path: Path,
  template: unknown,
  known: string[] = [],
): Iterable<SkillProblem> {
  const open = Object.keys(skill.parameters).filter((name) => !skill.parameters[name]?.secret);
  for (const name of new Set(listPlaceholders(template))) {
    if (known.includes(name) || open.includes(name)) continue;
    const message = skill.parameters[name]?.secret
      ? `${name} is secret, so only an HTTP header may name it`
      : `{{${name}}} is neither a parameter nor known by then.${hint(name, [...open, ...known])}`;
    yield { path, message };
  }
}

function* checkParameterType(
  skill: FrontMatter,
  path: Path,
  name: string | undefined,
  type: SkillParameter['type'],
): Iterable<SkillProblem> {
  if (name !== undefined && skill.parameters[name]?.type !== type)
    yield { path, message: `expected a parameter of type ${type}, which ${name} is not` };
}

function checkDuration(skill: FrontMatter, path: Path, duration: string | undefined): Iterable<SkillProblem> {
  return checkParameterType(skill, path, listPlaceholders(duration)[0], 'seconds');
}

function* checkParameters({ parameters }: FrontMatter): Iterable<SkillProblem> {
  const taken = new Set(RESERVED.map(normalizeName));
  for (const [name, one] of Object.entries(parameters)) {
    const at = (key: string, message: string): SkillProblem => ({ path: ['parameters', name, key], message });
    for (const spelling of [name, ...one.aliases]) {
      if (taken.has(normalizeName(spelling)))
        yield { path: ['parameters', name], message: `the name ${spelling} is taken` };
      taken.add(normalizeName(spelling));
    }
    if (one.secret && (one.default !== undefined || one.from_label || one.type !== 'text'))
      yield at('secret', 'a secret is text, with no default and no from_label');
    if (one.from_label && !one.pattern && one.type !== 'integer')
      yield at('from_label', 'a value from an alert needs a pattern');
    const read = one.default === undefined ? undefined : parseParamValue(one, one.default);
    if (read && 'expected' in read) yield at('default', `expected ${read.expected.en}`);
  }
}

function* checkActions(skill: FrontMatter): Iterable<SkillProblem> {
  for (const [name, action] of Object.entries(skill.actions)) {
    const path = ['actions', name];
    if (skill.forbidden_actions.includes(name)) yield { path, message: 'it is among the forbidden_actions' };
    for (const strategy of Object.keys(skill.strategies).filter((one) => !findActionBackend(skill, one, name)))
      yield { path, message: `it needs a route for one of: ${skill.strategies[strategy]?.join(', ')}` };
    if (action.poll && !action.repeatable)
      yield { path: [...path, 'poll'], message: 'an action that is polled must be repeatable: true' };
    if (action.kubernetes && skill.risk !== 'high' && action.kubernetes.type !== 'scale')
      yield { path: [...path, 'kubernetes'], message: `${action.kubernetes.type} needs risk: high` };
    yield* checkVariableNames(skill, [...path, 'kubernetes'], action.kubernetes);
    yield* checkDuration(skill, [...path, 'timeout'], action.timeout);
    yield* checkDuration(skill, [...path, 'poll', 'every'], action.poll?.every);
    yield* checkDuration(skill, [...path, 'poll', 'timeout'], action.poll?.timeout);
  }
}

/** Adds what the steps produce to `known`. */
function* checkSteps(skill: FrontMatter, list: Path, steps: SkillStep[], known: string[]): Iterable<SkillProblem> {
  const secrets = Object.keys(skill.parameters).filter((name) => skill.parameters[name]?.secret);
  for (const [index, step] of steps.entries()) {
    const path = [...list, index];
    const action = Object.hasOwn(skill.actions, step.run) ? skill.actions[step.run] : undefined;
    if (skill.forbidden_actions.includes(step.run)) yield { path, message: `${step.run} is forbidden` };
    else if (!action)
      yield { path, message: `${step.run} is not under actions.${hint(step.run, Object.keys(skill.actions))}` };
    if (steps.findIndex(({ id }) => id === step.id) < index)
      yield { path, message: `${step.id} is in this list twice. Give this one an id` };
    const { script, mcp, http, redis } = action ?? {};
    yield* checkVariableNames(skill, path, [script, mcp, redis, http?.path, http?.body, step.confirm], known);
    yield* checkVariableNames(skill, path, http?.headers, [...known, ...secrets]);
    yield* checkDuration(skill, [...path, 'pause_before'], step.pause_before);
    known.push(...(action?.produces ?? []));
  }
}

function* checkFlow(skill: FrontMatter, at: Path, flow: SkillFlow): Iterable<SkillProblem> {
  const { targets, rollback, each_target: each } = flow;
  const known = ['run_id'];
  if (flow.steps.length + each.length === 0 && !rollback?.at_once) yield { path: at, message: 'it has no steps' };
  yield* checkSteps(skill, [...at, 'steps'], flow.steps, known);
  if (targets) {
    if (!known.includes(targets.from))
      yield* checkParameterType(skill, [...at, 'targets', 'from'], targets.from, 'list');
    yield* checkParameterType(skill, [...at, 'targets', 'only'], targets.only, 'list');
    yield* checkParameterType(skill, [...at, 'targets', 'all_or_nothing'], targets.all_or_nothing, 'boolean');
    known.push('target');
  } else if (each.length > 0 || rollback?.at_once) {
    yield { path: [...at, each.length > 0 ? 'each_target' : 'rollback'], message: 'it needs targets' };
  }
  yield* checkSteps(skill, [...at, 'each_target'], each, known);
  yield* checkSteps(skill, [...at, 'on_failure'], flow.on_failure, known);
  yield* checkSteps(skill, [...at, 'rollback', 'steps'], rollback?.steps ?? [], [...known, ...ROLLBACK_VARIABLES]);
  yield* checkVariableNames(skill, [...at, 'lock'], flow.lock, ['run_id']);
  yield* checkVariableNames(skill, [...at, 'checkpoint'], flow.checkpoint, ['run_id']);

  const own = [...flow.steps, ...each];
  for (const [index, id] of (rollback?.[STOP_FIRST_AFTER_KEY] ?? []).entries()) {
    if (!own.some((step) => step.id === id))
      yield { path: [...at, 'rollback', STOP_FIRST_AFTER_KEY, index], message: `there is no step ${id}` };
  }
  const undoing = Object.values(getFlowsByIntent(skill)).map((one) => one.rollback?.steps[0]?.run);
  for (const key of ['steps', 'each_target', 'on_failure'] as const) {
    const index = flow[key].findIndex(({ run }) => undoing.includes(run));
    if (index >= 0) yield { path: [...at, key, index], message: 'it rolls back, so it may stand only under rollback' };
  }
  for (const name of flow.without.filter((one) => !skill.parameters[one]))
    yield { path: [...at, 'without'], message: `there is no parameter ${name}` };
}

export function validateSkill(skill: FrontMatter): SkillProblem[] {
  return [
    ...checkParameters(skill),
    ...checkActions(skill),
    ...checkFlow(skill, [], skill),
    ...Object.entries(skill.other_intents).flatMap(([name, flow]) => [
      ...checkFlow(skill, ['other_intents', name], flow),
    ]),
    ...Object.entries(skill.pauses).flatMap(([key, duration]) => [...checkDuration(skill, ['pauses', key], duration)]),
    ...checkDuration(skill, ['deadline'], skill.deadline),
    ...checkVariableNames(skill, ['trace_file'], skill.trace_file, ['run_id']),
  ];
}
