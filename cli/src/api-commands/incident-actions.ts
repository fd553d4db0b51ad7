import type { Incident, IncidentDetail } from '@dod/console';
import { INCIDENT_STATE_LABELS } from '@dod/lifecycle/state-labels';
import { toPrintableLine } from '@dod/runtime';
import { askYesNo, printResult, writeLines } from '../terminal-output.ts';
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
const describeState = (state: Incident['state']): string => `State: ${INCIDENT_STATE_LABELS[state].en.toLowerCase()}.`;

type Outcome = Pick<Incident, 'id' | 'state'>;

const PAST_TENSE = {
  reject: 'Rejected the plan of',
  ack: 'Acknowledged',
  assign: 'Assigned',
  snooze: 'Snoozed',
  escalate: 'Escalated',
  resolve: 'Resolved',
  close: 'Closed',
};

const showHint = (id: string): string => `See where it stands with: dod show ${id}`;

/** Shows the plan and approves it by its id, so that the server refuses if the plan was replaced meanwhile. */
export async function approvePlan(options: ActionOptions, givenId: string): Promise<void> {
  const api = createApiClient(options);
  const incident = await api.get<IncidentDetail>(apiPath`/incidents/${givenId}`);
  const { id, state, plan } = incident;
  const refuse = (cause: string): Error => new Error(`${toPrintableLine(cause)}\n${toPrintableLine(showHint(id))}`);
  if (!plan) throw refuse(`${id} has no plan. ${describeState(state)}`);
  if (options.plan !== undefined && options.plan !== plan.id)
    throw refuse(`Plan ${options.plan} is stale: the plan of ${id} is now ${plan.id}. Nothing was approved.`);
  if (plan.status !== 'proposed') throw refuse(`Plan ${plan.id} is already ${plan.status}. ${describeState(state)}`);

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
  if (needsConfirmation && !(await askYesNo('Run this plan? [y/N] '))) throw new Error('Nothing was approved.');

  const body = { planId: plan.id, reason: options.reason };
  const outcome = await api.post<Outcome>(apiPath`/incidents/${id}/approve`, body, showHint(givenId));
  printResult(options, { ...outcome, planId: plan.id }, () => [
    `Approved plan ${plan.id}. ${describeState(outcome.state)} Follow it with: dod show ${id}`,
  ]);
}

/** `field` names the command's second argument in the request. */
export function createIncidentActionHandler(
  name: keyof typeof PAST_TENSE,
  field?: string,
): (options: ActionOptions, id: string, value?: string) => Promise<void> {
  return async (options, id, value) => {
    const api = createApiClient(options);
    const body = { planId: options.plan, reason: options.reason, ...(field && { [field]: value }) };
    const outcome = await api.post<Outcome>(apiPath`/incidents/${id}/${name}`, body, showHint(id));
    printResult(options, outcome, () => [`${PAST_TENSE[name]} ${outcome.id}. ${describeState(outcome.state)}`]);
  };
}
