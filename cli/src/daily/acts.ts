import type { Incident, IncidentDetail } from '@dod/console';
import { confirm, print, printable, write } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { agentSection, causeSection, heading, planSection, riskSection } from './incident-view.ts';

interface ActOptions extends Options {
  plan?: string;
  reason?: string;
  yes?: boolean;
}
type Outcome = Pick<Incident, 'id' | 'state'>;

const DONE = {
  reject: 'Rejected the plan of',
  ack: 'Acknowledged',
  assign: 'Assigned',
  snooze: 'Snoozed',
  escalate: 'Escalated',
  resolve: 'Resolved',
  close: 'Closed',
};

const lookAgain = (id: string): string => `See where it stands with: dod show ${id}`;

/** Approves the very plan that it showed. If another has replaced it meanwhile, the server refuses. */
export async function approve(options: ActOptions, which: string): Promise<void> {
  const api = connect(options);
  const incident = await api.get<IncidentDetail>(at`/incidents/${which}`);
  const { id, state, plan } = incident;
  const refuse = (cause: string): Error => new Error(`${printable(cause)}\n${printable(lookAgain(id))}`);
  if (!plan) throw refuse(`${id} is ${state}, and has no plan.`);
  if (options.plan !== undefined && options.plan !== plan.id)
    throw refuse(`Plan ${options.plan} is stale: the plan of ${id} is now ${plan.id}. Nothing was approved.`);
  if (plan.status !== 'proposed') throw refuse(`Plan ${plan.id} is already ${plan.status}, and ${id} is ${state}.`);

  const asking = process.stdin.isTTY && !options.yes;
  const shown = [heading, causeSection, agentSection, planSection, riskSection].flatMap((part) => part(incident));
  if (asking || !options.json) write([...shown, ''], asking ? process.stderr : process.stdout);
  if (asking && !(await confirm('Run this plan? [y/N] '))) throw new Error('Nothing was approved.');

  const body = { planId: plan.id, reason: options.reason };
  const outcome = await api.post<Outcome>(at`/incidents/${id}/approve`, body, lookAgain(which));
  print(options, { ...outcome, planId: plan.id }, () => [
    `Approved plan ${plan.id}. ${id} is ${outcome.state}. Follow it with: dod show ${id}`,
  ]);
}

/** `field` names the command's second argument in the request. */
export function act(
  name: keyof typeof DONE,
  field?: string,
): (options: ActOptions, id: string, value?: string) => Promise<void> {
  return async (options, id, value) => {
    const api = connect(options);
    const body = { planId: options.plan, reason: options.reason, ...(field && { [field]: value }) };
    const outcome = await api.post<Outcome>(at`/incidents/${id}/${name}`, body, lookAgain(id));
    print(options, outcome, () => [`${DONE[name]} ${outcome.id}. It is ${outcome.state}.`]);
  };
}
