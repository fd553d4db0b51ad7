import type { Incident, IncidentDetail } from '@dod/console';
import { INCIDENT_STATE_LABELS } from '@dod/lifecycle/state-labels';
import { toPrintableLine } from '@dod/runtime';
import { type Translated, translate, untranslated } from '../language.ts';
import { askYesNo, printResult, writeLines } from '../terminal-output.ts';
import { translateValue } from '../value-labels.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import {
  formatAgentSection,
  formatCauseSection,
  formatIncidentHeader,
  formatPlanSection,
  formatRiskSection,
} from './incident-view.ts';

interface ActionOptions extends ApiCommandOptions {
  plan?: string;
  reason?: string;
  yes?: boolean;
}
function describeState(state: Incident['state']): Translated {
  const label = INCIDENT_STATE_LABELS[state];
  return translate(`State: ${label.en.toLowerCase()}.`, `状态：${label['zh-CN']}。`);
}

type Outcome = Pick<Incident, 'id' | 'state'>;

const DONE_MESSAGES = {
  reject: (id: string) => translate(`Rejected the plan of ${id}.`, `已拒绝 ${id} 的方案。`),
  ack: (id: string) => translate(`Acknowledged ${id}.`, `已认领 ${id}。`),
  assign: (id: string) => translate(`Assigned ${id}.`, `已转交 ${id}。`),
  snooze: (id: string) => translate(`Snoozed ${id}.`, `已暂缓 ${id}。`),
  escalate: (id: string) => translate(`Escalated ${id}.`, `已升级 ${id}。`),
  resolve: (id: string) => translate(`Resolved ${id}.`, `已解决 ${id}。`),
  close: (id: string) => translate(`Closed ${id}.`, `已关闭 ${id}。`),
};

const showHint = (id: string): string =>
  translate(`See where it stands with: dod show ${id}`, `查看当前状态：dod show ${id}`);

/** Shows the plan and approves it by its id, so that the server refuses if the plan was replaced meanwhile. */
export async function approvePlan(options: ActionOptions, givenId: string): Promise<void> {
  const api = createApiClient(options);
  const incident = await api.get<IncidentDetail>(apiPath`/incidents/${givenId}`);
  const { id, state, plan } = incident;
  const refuse = (cause: string): Error => new Error(`${toPrintableLine(cause)}\n${toPrintableLine(showHint(id))}`);
  if (!plan)
    throw refuse(translate(`${id} has no plan. ${describeState(state)}`, `${id} 没有方案。${describeState(state)}`));
  if (options.plan !== undefined && options.plan !== plan.id)
    throw refuse(
      translate(
        `Plan ${options.plan} is stale: the plan of ${id} is now ${plan.id}. Nothing was approved.`,
        `方案 ${options.plan} 已过时：${id} 现在的方案是 ${plan.id}。未批准任何内容。`,
      ),
    );
  if (plan.status !== 'proposed')
    throw refuse(
      translate(
        `Plan ${plan.id} is already ${plan.status}. ${describeState(state)}`,
        `方案 ${plan.id} ${translateValue(plan.status)}。${describeState(state)}`,
      ),
    );

  const needsConfirmation = process.stdin.isTTY && !options.yes;
  const shown = [
    formatIncidentHeader,
    formatCauseSection,
    formatAgentSection,
    formatPlanSection,
    formatRiskSection,
  ].flatMap((part) => part(incident));
  if (needsConfirmation || !options.json)
    writeLines([...shown, ''], needsConfirmation ? process.stderr : process.stdout);
  if (needsConfirmation && !(await askYesNo(translate('Run this plan? [y/N] ', '执行此方案吗？[y/N] '))))
    throw new Error(translate('Nothing was approved.', '未批准任何内容。'));

  const body = { planId: plan.id, reason: options.reason };
  const outcome = await api.post<Outcome>(apiPath`/incidents/${id}/approve`, body, showHint(givenId));
  printResult(options, { ...outcome, planId: plan.id }, () => [
    translate(
      `Approved plan ${plan.id}. ${describeState(outcome.state)} Follow it with: dod show ${id}`,
      `已批准方案 ${plan.id}。${describeState(outcome.state)}跟踪进展：dod show ${id}`,
    ),
  ]);
}

/** `field` names the command's second argument in the request. */
export function createIncidentActionHandler(
  name: keyof typeof DONE_MESSAGES,
  field?: string,
): (options: ActionOptions, id: string, value?: string) => Promise<void> {
  return async (options, id, value) => {
    const api = createApiClient(options);
    const body = { planId: options.plan, reason: options.reason, ...(field && { [field]: value }) };
    const outcome = await api.post<Outcome>(apiPath`/incidents/${id}/${name}`, body, showHint(id));
    printResult(options, outcome, () => [
      untranslated(`${DONE_MESSAGES[name](outcome.id)} ${describeState(outcome.state)}`),
    ]);
  };
}
