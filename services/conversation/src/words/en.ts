import type { State } from '@dod/lifecycle';
import type { RefusalCode } from '@dod/runtime';
import { formatDuration as span } from '@dod/runtime';
import type { Command } from '../intents/intent.ts';

type Kind = Command['kind'];

const EXAMPLES: Partial<Record<Kind, string>> = {
  assign: 'assign oncall@example.com',
  snooze: 'snooze 30m',
  silence: 'silence 2h',
};

export const en = {
  help: [
    "In an incident's thread, or with its id such as INC-12:",
    'status: where it stands. Elsewhere, all that is open',
    'why: the cause and its evidence',
    'history, runbook: earlier incidents, and what the runbooks say',
    'ack: take it',
    'assign oncall@example.com: hand it over, with a page',
    'snooze 30m: hold its pages back',
    'silence 2h: silence its alerts',
    'escalate: page the next person now',
    'approve and the id of the plan, or reject',
    'resolve: what fixed it',
    'deploy PAM Node 2.0.5 to HET, or another of: procedures. Then confirm, cancel or resume',
    'Anywhere: who is on duty, diagnose shop/cart, or any question. Open with ask for a full diagnosis',
  ],
  notUnderstood: 'I did not understand that, and changed nothing. Try status, why, who is on duty, or help.',
  onlyMentioned: (kind: Kind) =>
    `I changed nothing: I act only on a plain command. If you want it done, say: ${EXAMPLES[kind] ?? kind}`,
  refused: (_code: RefusalCode, why: string) => `Not done. ${why}`,
  unconfirmed: (why: string) => `I could not finish that. ${why} Check with status before you repeat a command.`,
  seeTheLog: 'The log has the cause.',
  cutShort: 'I was interrupted.',
  unidentified: (why: string) => `I cannot tell who you are, so I did nothing. ${why}`,
  outsider: 'Not done. Someone from outside the organisation pressed a button, and only its members may.',
  tooLate: (ms: number) => `It reached me ${span(ms)} late, and things may have changed. Look again, then repeat it.`,
  strayButton: 'That button is not from a card that I have on record. Type the command instead: see help.',
  noIncident: (id: string) => `There is no incident ${id}.`,
  noneOpen: (name?: string) => (name ? `No open incident matches "${name}".` : 'No incident is open.'),
  whichToActOn: (kind: Kind) => `Which incident do you want to ${kind}? Answer with its id.`,
  whichToExplain: 'Which incident do you mean? Say why and its id.',
  giveAUnit: (kind: Kind) => `For how long? Give a unit, as in: ${EXAMPLES[kind]}`,
  assignToWhom: `To whom? Say, for example: ${EXAMPLES.assign}`,
  whoIs: (name: string) => `I cannot tell who ${name} is. Give their email address.`,
  nameThePlan: 'Nothing is approved yet. Press Approve on the card, or name the plan.',
  noPlan: (id: string) => `${id} has no plan that waits for approval.`,

  acked: (id: string) => `Acknowledged ${id}. It is yours, and escalation stops for 4 hours.`,
  assigned: (id: string, email: string) => `Assigned ${id} to ${email}.`,
  onlyReads: (email: string) => `${email} may only read it, and cannot acknowledge it. Give them a role under users.`,
  snoozed: (id: string, ms: number) => `Snoozed ${id} for ${span(ms)}. If it is still open then, I will say so.`,
  silenced: (id: string, ms: number, silence: string) =>
    `Silenced the alerts of ${id} for ${span(ms)}. To end that early: dod silence end ${silence}`,
  fromChat: 'Silenced from chat.',
  escalated: (id: string, state: State) =>
    `Escalated ${id}${state === 'EVENT_CREATED' ? ' to the team lead' : ' to the person responsible'}.`,
  resolved: (id: string) => `Resolved ${id}.`,
  rejected: (id: string) => `Rejected the plan of ${id}. It will not run.`,
  approved: (id: string, plan: string) => `Approved ${plan} for ${id}.`,
  thanks: (id: string) => `Your feedback on ${id} is recorded.`,
  andTheFix: 'To add what fixed it, write: fix: ...',
  accountTooLong: (most: number) => `A cause or a fix has at most ${most} characters. Shorten it, and send it again.`,
  sameFeedback: 'You have already given that feedback.',

  states: {
    NEW: 'new',
    ANALYZING: 'being diagnosed',
    WAITING_CONFIRM: 'waiting for approval',
    AUTO_RESOLVING: 'being fixed',
    EXECUTING_SOP: 'running an SOP',
    DOD_NOTIFIED: 'needs a person',
    EVENT_CREATED: 'escalated to the lead',
    FAILED: 'diagnosis failed',
    RESOLVED: 'resolved',
    CLOSED: 'closed',
  } satisfies Record<State, string>,
  open: (count: number) => `Open incidents: ${count}`,
  andMore: (count: number) => `and ${count} more`,
  age: (ms: number, firing: number, all: number) => `Opened ${span(ms)} ago. Alerts firing: ${firing} of ${all}.`,
  unowned: 'Nobody has acknowledged it.',
  ownedBy: (name: string) => `Acknowledged by ${name}.`,
  assignedTo: (email: string) => `Assigned to ${email}.`,
  snoozedFor: (ms: number) => `Snoozed for another ${span(ms)}.`,
  silencedFor: (ms: number) => `Silenced for another ${span(ms)}.`,
  linkedTo: (id: string) => `${id} has the same cause, and speaks for it.`,
  cause: (text: string) => `Cause: ${text}`,
  latest: (ms: number, text: string) => `Latest, ${span(ms)} ago: ${text}`,
  plan: (actions: string, risk?: string) => `Plan: ${actions} (risk: ${risk ?? 'unknown'})`,
  toApprove: (plan: string) => `To run it, say: approve ${plan}`,
  notDiagnosed: 'It has no diagnosis yet.',
  stillLooking: 'Looking into it. The answer will follow here.',
  unanswered: (why: string) => `I could not answer that. ${why}`,
  tooLong: (most: number) => `A question has at most ${most} characters.`,
  giveAPath: 'To have a workload looked at, give its namespace, as in: diagnose shop/cart',
  past: (count: number) => `Past incidents that match: ${count}`,
  noPast: 'No past incident matches.',
  fixedBy: (actions: string) => `Fixed by: ${actions}`,
  ended: (ms: number, how: string) => `Ended ${span(ms)} ago: ${how}`,
  onRecord: 'This is what I have on record.',
  runbook: (alert: string, url: string) => `Runbook for ${alert}: ${url}`,
  nothingKnown: 'Nothing that I have matches. dod kb add indexes more runbooks.',
  onDutyNow: 'On duty now:',
  duty: (team: string, email?: string, lead?: string) =>
    `${team}: ${email ?? 'nobody'}${lead ? ` (lead: ${lead})` : ''}`,
  noTeams: (paged: string[]) =>
    `No team is configured, so there is no rota. Pages go to: ${paged.join(', ') || 'nobody'}`,
};
export type Words = typeof en;
