// What keeps an incident from having a plan, and a plan from running unattended.
import { type Config, learns } from '@dod/config';
import type { Candidate, Floor } from './floors.ts';
import type { Situation } from './situation.ts';

/** A finding with less is not acted on. */
export const LEAST_CONFIDENCE = 0.8;

export function whyNoPlan(config: Config, { finding, plan, failing }: Situation, enabled: boolean): string | undefined {
  if (plan && 'kind' in plan && plan.kind === 'undo') return undefined;
  // An SOP may answer an alert by its name, with no cause.
  const isSop = plan && 'kind' in plan && Boolean(plan.procedure);
  if (!isSop && !finding)
    return plan && 'refused' in plan ? `No cause was found. ${plan.refused}` : 'No cause was found.';
  if (!isSop && finding && finding.confidence < LEAST_CONFIDENCE)
    return `The confidence, ${finding.confidence}, is under ${LEAST_CONFIDENCE}.`;
  if (!plan) return 'No safe fix is known for this cause.';
  if ('refused' in plan) return plan.refused;
  if (failing && learns(config, 'patterns'))
    return `The usual fix is no longer offered: it failed ${failing.failed} of its ${failing.runs} runs for this fault.`;
  return enabled ? undefined : 'Plans are switched off for this team.';
}

export const isByModel = ({ finding }: Situation, plan: Candidate): boolean =>
  finding?.foundBy === 'model' || plan.kind === 'step';

export function whyAPerson(config: Config, situation: Situation, plan: Candidate, floors: Floor[]): string[] {
  const { holds, spent } = situation;
  const { attempts_per_target: attempts, changes_per_hour: hourly } = config.unattended;
  const allowed = Math.min(...floors.map(({ loweredBy }) => loweredBy?.max_attempts ?? attempts));
  const gitOps =
    plan.actions.some(({ target }) => target.kind === 'Application') ||
    plan.previews.some(({ overwrittenBy }) => overwrittenBy.some(({ by }) => by === 'argocd' || by === 'flux'));
  return [
    ...holds,
    plan.kind === 'undo' && 'An undo always waits for a person.',
    isByModel(situation, plan) && "A model's proposal always waits for a person.",
    gitOps && 'Argo CD or Flux manages the target.',
    spent.onTargetToday >= allowed && `The target has had its ${allowed} unattended changes for the day.`,
    spent.lastHour >= hourly && `The budget of ${hourly} unattended changes an hour is spent.`,
  ].filter((reason) => reason !== false);
}
