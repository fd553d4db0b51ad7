// The summary of a run that a person reads before confirming it.
import type { SkillStep } from '../skill/schema.ts';
import type { Variable } from '../skill/text.ts';
import { runMessages } from './messages.ts';
import type { RunPreview, Values } from './shapes.ts';
import { type RunState, routesOf } from './state.ts';

const MOST_LISTED = 50;

export function listed(value: Variable): string {
  if (!Array.isArray(value)) return String(value) || '-';
  const more = value.length > MOST_LISTED ? ` … (${value.length})` : '';
  return value.slice(0, MOST_LISTED).join(', ') + more || '-';
}

function shownParams({ binding, params }: RunState): Values {
  const shown = Object.entries(binding.skill.parameters).map(([name, { secret, hidden }]) => {
    const value = params[name] ?? '';
    if (!secret && !hidden) return [name, Array.isArray(value) ? value : String(value)];
    const isProvided = binding.secrets.includes(name) || value !== '';
    return [name, runMessages[isProvided ? 'provided' : 'notProvided'][binding.language]];
  });
  return Object.fromEntries(shown);
}

export function settingOf(state: RunState): Omit<RunPreview, 'steps' | 'targetSteps' | 'missing' | 'text'> {
  const { binding, strategy } = state;
  const { skill, intent } = binding;
  return { procedure: skill.name, intent, strategy, params: shownParams(state), actionBackends: routesOf(state) };
}

/** The procedure, its strategy and its parameters. */
export function headOf(state: RunState): string[] {
  const { language } = state.binding;
  const { procedure, intent, strategy, params, actionBackends } = settingOf(state);
  const script = Object.values(actionBackends).includes('script') ? state.binding.script : undefined;
  const width = Math.max(...Object.keys(params).map(({ length }) => length));
  return [
    runMessages.heading(procedure, intent, strategy, script)[language],
    ...Object.entries(params).map(([name, value]) => `  ${name.padEnd(width)}  ${listed(value)}`),
  ];
}

export function sheetOf(state: RunState): string[] {
  const { binding, flow, global } = state;
  const { language } = binding;
  const routes = routesOf(state);
  const section = (title: string, steps: SkillStep[], done: string[] = []): string[] => {
    const line = ({ id, run }: SkillStep, index: number): string =>
      `  ${index + 1}. ${id} (${done.includes(id) ? runMessages.alreadyDone[language] : routes[run]})`;
    return steps.length > 0 ? [title, ...steps.map(line)] : [];
  };
  const each = section(runMessages.eachTarget[language], flow.each_target);
  const back = section(runMessages.rollbackSteps[language], flow.rollback?.steps ?? []);
  return [
    ...headOf(state),
    ...section(runMessages.steps[language], flow.steps, global.completed),
    ...(flow.rollback?.at_once ? [...back, ...each] : [...each, ...back]),
    ...(state.hosts ? [runMessages.hostsLeft(listed(state.queue))[language]] : []),
    ...binding.notes,
  ];
}

export function previewOf(state: RunState, missing: string[]): RunPreview {
  const { language } = state.binding;
  const lines = [
    ...sheetOf(state),
    ...(missing.length > 0 ? [runMessages.missing(missing)[language]] : []),
    runMessages.onlyPreview[language],
  ];
  const ids = (steps: SkillStep[]): string[] => steps.map(({ id }) => id);
  const { steps, each_target: each } = state.flow;
  return { ...settingOf(state), steps: ids(steps), targetSteps: ids(each), missing, text: lines.join('\n') };
}
