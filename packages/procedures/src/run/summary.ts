// The summary of a run that a person reads before confirming it.
import type { SkillStep } from '../skill/schema.ts';
import type { TemplateValue } from '../skill/templates.ts';
import { runMessages } from './messages.ts';
import { describeResumePoint, type ResumePoint } from './resume-point.ts';
import { listRiskNotes } from './risk-notes.ts';
import type { RunPreview, RunValues } from './schemas.ts';
import { type RunState, resolveActionBackends } from './state.ts';

const MAX_LISTED = 50;

export function formatTemplateValue(value: TemplateValue): string {
  if (!Array.isArray(value)) return String(value) || '-';
  const more = value.length > MAX_LISTED ? ` … (${value.length})` : '';
  return value.slice(0, MAX_LISTED).join(', ') + more || '-';
}

function shownParams({ binding, params }: RunState): RunValues {
  const shown = Object.entries(binding.skill.parameters).map(([name, { secret, hidden }]) => {
    const value = params[name] ?? '';
    if (!secret && !hidden) return [name, Array.isArray(value) ? value : String(value)];
    const isProvided = binding.secrets.includes(name) || value !== '';
    return [name, runMessages[isProvided ? 'provided' : 'notProvided'][binding.language]];
  });
  return Object.fromEntries(shown);
}

export function getRunSettings(
  state: RunState,
): Pick<RunPreview, 'procedure' | 'intent' | 'strategy' | 'params' | 'actionBackends'> {
  const { binding, strategy } = state;
  const { skill, intent } = binding;
  return {
    procedure: skill.name,
    intent,
    strategy,
    params: shownParams(state),
    actionBackends: resolveActionBackends(state),
  };
}

/** The procedure, its strategy and its parameters. */
export function formatRunHeader(state: RunState): string[] {
  const { language } = state.binding;
  const { procedure, intent, strategy, params, actionBackends } = getRunSettings(state);
  const script = Object.values(actionBackends).includes('script') ? state.binding.script : undefined;
  const width = Math.max(...Object.keys(params).map(({ length }) => length));
  return [
    runMessages.heading(procedure, intent, strategy, script)[language],
    ...Object.entries(params).map(([name, value]) => `  ${name.padEnd(width)}  ${formatTemplateValue(value)}`),
  ];
}

export function formatRunSummary(state: RunState): string[] {
  const { binding, flow, global } = state;
  const { language } = binding;
  const routes = resolveActionBackends(state);
  const section = (title: string, steps: SkillStep[], done: string[] = []): string[] => {
    const line = ({ id, run }: SkillStep, index: number): string =>
      `  ${index + 1}. ${id} (${done.includes(id) ? runMessages.alreadyDone[language] : routes[run]})`;
    return steps.length > 0 ? [title, ...steps.map(line)] : [];
  };
  const each = section(runMessages.eachTarget[language], flow.each_target);
  const back = section(runMessages.rollbackSteps[language], flow.rollback?.steps ?? []);
  return [
    ...formatRunHeader(state),
    ...section(runMessages.steps[language], flow.steps, global.completed),
    ...(flow.rollback?.at_once ? [...back, ...each] : [...each, ...back]),
    ...(state.hosts ? [runMessages.hostsLeft(formatTemplateValue(state.queue))[language]] : []),
    ...(state.resumed ? [describeResumePoint(state)[language]] : []),
    runMessages.riskNotes[language],
    ...listRiskNotes(state).map((note) => `  - ${note[language]}`),
    ...binding.notes,
  ];
}

export function buildRunPreview(state: RunState, missing: string[], resumesFrom?: ResumePoint): RunPreview {
  const { language } = state.binding;
  const lines = [
    ...formatRunSummary(state),
    ...(missing.length > 0 ? [runMessages.missing(missing)[language]] : []),
    runMessages.onlyPreview[language],
  ];
  const ids = (steps: SkillStep[]): string[] => steps.map(({ id }) => id);
  const { steps, each_target: each } = state.flow;
  const riskNotes = listRiskNotes(state).map((note) => note[language]);
  return {
    ...getRunSettings(state),
    steps: ids(steps),
    targetSteps: ids(each),
    missing,
    riskNotes,
    resumesFrom,
    text: lines.join('\n'),
  };
}
