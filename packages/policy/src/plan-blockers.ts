// What keeps an incident from having a plan, and a plan from running unattended.

import { type Config, isLearningEnabled } from '@dod/config';
import { joinSentences, type Text, text } from '@dod/runtime';
import type { DecisionInput } from './decision-input.ts';
import type { PlanCandidate, RiskFloor } from './risk-floors.ts';

/** A fix with a lower confidence gets no plan. */
export const MIN_CONFIDENCE_FOR_PLAN = 0.8;

export function explainNoPlan(
  config: Config,
  { finding, plan, failing }: DecisionInput,
  enabled: boolean,
): Text | undefined {
  if (plan && 'kind' in plan && plan.kind === 'undo') return undefined;
  // An SOP may answer an alert by its name, with no cause.
  const isSop = plan && 'kind' in plan && Boolean(plan.procedure);
  if (!isSop && !finding)
    return joinSentences(text('No cause was found.', '未找到根因。'), plan && 'refused' in plan && plan.refused);
  const confidence = finding?.fixConfidence ?? finding?.confidence;
  if (!isSop && confidence !== undefined && confidence < MIN_CONFIDENCE_FOR_PLAN)
    return text(
      `The confidence, ${confidence}, is under ${MIN_CONFIDENCE_FOR_PLAN}.`,
      `置信度 ${confidence} 低于 ${MIN_CONFIDENCE_FOR_PLAN}。`,
    );
  if (!plan) return text('No safe fix is known for this cause.', '此根因没有已知的安全修复方法。');
  if ('refused' in plan) return plan.refused;
  if (failing && isLearningEnabled(config, 'patterns'))
    return text(
      `The usual fix is no longer offered: it failed ${failing.failed} of its ${failing.runs} runs for this fault.`,
      `不再提供常用的修复方法：它对此故障执行了 ${failing.runs} 次，失败 ${failing.failed} 次。`,
    );
  return enabled ? undefined : text('Plans are switched off for this team.', '此团队已关闭方案功能。');
}

export const isProposedByModel = ({ finding }: DecisionInput, plan: PlanCandidate): boolean =>
  finding?.foundBy === 'model' || plan.kind === 'step';

export function listReasonsToRequireApproval(
  config: Config,
  input: DecisionInput,
  plan: PlanCandidate,
  floors: RiskFloor[],
): Text[] {
  const { holds, spent } = input;
  const { attempts_per_target: attempts, changes_per_hour: hourly } = config.unattended;
  const allowed = Math.min(...floors.map(({ loweredBy }) => loweredBy?.max_attempts ?? attempts));
  const gitOps =
    plan.actions.some(({ target }) => target.kind === 'Application') ||
    plan.previews.some(({ overwrittenBy }) => overwrittenBy.some(({ by }) => by === 'argocd' || by === 'flux'));
  return [
    ...holds,
    plan.kind === 'undo' && text('An undo always waits for a person.', '撤销一律须人工批准。'),
    isProposedByModel(input, plan) &&
      text("A model's proposal always waits for a person.", '模型提出的方案一律须人工批准。'),
    gitOps && text('Argo CD or Flux manages the target.', '目标由 Argo CD 或 Flux 管理。'),
    spent.onTargetToday >= allowed &&
      text(
        `The target has had its ${allowed} unattended changes for the day.`,
        `该目标一天内的 ${allowed} 次自动变更已用完。`,
      ),
    spent.lastHour >= hourly &&
      text(`The budget of ${hourly} unattended changes an hour is spent.`, `每小时 ${hourly} 次的自动变更额度已用完。`),
  ].filter((reason) => reason !== false);
}
