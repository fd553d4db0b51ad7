// The messages about alerts and incidents, in the order in which an alert causes them.
import { alertEventSchema, labelMatcherTextSchema } from '@dod/alerts';
import { botJoinedGroupCallbackSchema, chatCallbackSchema, pagerdutyActionSchema } from '@dod/channels';
import { incidentStateSchema } from '@dod/lifecycle';
import { actionPreviewSchema, actionSchema } from '@dod/procedures';
import { principalSchema } from '@dod/teams';
import * as z from 'zod';
import { defineBroadcast, defineRequest, defineTask } from './define-bus-messages.ts';

const incident = z.object({ incidentId: z.string() });
const round = incident.extend({ round: z.int() });

/** ingest → correlate */
export const alertReceivedTask = defineTask('alerts', 'received', 1, alertEventSchema);
/** → diagnose: investigate, if the incident is still waiting for this round. */
export const diagnosisRequestedTask = defineTask('work', 'diagnose', 1, round);
/** → diagnose: let a model look, if the incident still awaits its revision. */
export const diagnosisRevisionRequestedTask = defineTask('work', 'revise', 1, round);
/** → diagnose: every alert has ended; see whether the fault has too. */
export const faultRecheckRequestedTask = defineTask('work', 'recheck', 1, round);
/** → diagnose: a fix did not help; let a model choose the next change, if the agent is still waiting for one. */
export const agentStepRequestedTask = defineTask('work', 'step', 1, round);
/** → safety-audit: decide on the latest diagnosis and the incident's proposal. */
export const decisionRequestedTask = defineTask('work', 'decide', 1, round);
/** → safety-audit: the time to object to a medium-risk plan is over. */
export const objectionPeriodElapsedTask = defineTask('work', 'consent', 1, round);
/** safety-audit → executor: an approval is stored. The row is the authority; this only says when to look. */
export const planApprovedTask = defineTask('work', 'run', 1, incident.extend({ planId: z.string() }));
/** → notifier: there are notification rows to deliver. */
export const notificationPendingTask = defineTask('work', 'notify', 1, incident);
/** → notifier: there are reply rows to deliver. */
export const chatReplyPendingTask = defineTask('work', 'reply', 1, z.object({}));
/** correlate → notifier: the synthetic alert that ingest received at this time has been through Postgres. */
export const heartbeatRecordedTask = defineTask('work', 'pulse', 1, z.object({ receivedAt: z.number() }));
/** ingest → conversation. Clicks have critical priority, so they never wait behind a slow answer. */
export const chatCallbackReceivedTask = defineTask('work', 'callback', 1, chatCallbackSchema);
/** ingest → conversation: a person acknowledged or resolved an incident in PagerDuty. */
export const pagerdutyActionReceivedTask = defineTask('work', 'pagerduty', 1, pagerdutyActionSchema);
/** ingest → notifier */
export const chatGroupJoinedTask = defineTask('work', 'joined', 1, botJoinedGroupCallbackSchema);

/** One for each change that added to an incident's history. */
export const incidentChangedEvent = defineBroadcast(
  'incident',
  1,
  incident.extend({ version: z.int(), state: incidentStateSchema }),
);

/** Dry-runs actions. The refusal says why they cannot be done. */
export const previewActionsRequest = defineRequest(
  'executor',
  'preview',
  1,
  z.object({ cluster: z.string(), actions: z.array(actionSchema) }),
  z.array(actionPreviewSchema),
);

const nodeCommandResult = z.object({
  status: z.enum(['ran', 'denied', 'awaiting_approval', 'unavailable']),
  reason: z.string(),
  advice: z.string().optional(),
  /** Redacted and bounded. Only with `ran`. */
  output: z.string().optional(),
});
export type NodeCommandResult = z.infer<typeof nodeCommandResult>;

/** Covers a model's review and the slowest node, which together can exceed the default request timeout. */
export const NODE_COMMAND_TIMEOUT_MS = 75_000;

/** Audits a shell command and, if it may run, runs it on every node of the cluster. */
export const runNodeCommandRequest = defineRequest(
  'safety-audit',
  'command',
  1,
  z.object({ incidentId: z.string().optional(), cluster: z.string(), command: z.string() }),
  nodeCommandResult,
);
/** safety-audit → executor: a command is authorised. The row is the authority; this only says when to look. */
export const executeAuthorizedCommandRequest = defineRequest(
  'executor',
  'command',
  1,
  z.object({ commandId: z.string() }),
  nodeCommandResult,
);

const byPrincipal = z.object({ by: principalSchema });
const withReason = incident.extend({ ...byPrincipal.shape, reason: z.string().optional() });
const outcome = z.object({ state: incidentStateSchema });

/** After `notAfter`, in milliseconds since 1970, the request has waited too long to count. */
export const approvePlanRequest = defineRequest(
  'safety-audit',
  'approve',
  1,
  withReason.extend({ planId: z.string(), notAfter: z.number().optional() }),
  outcome,
);
/** Without a `planId`, it rejects whichever plan is waiting. */
export const rejectPlanRequest = defineRequest(
  'safety-audit',
  'reject',
  1,
  withReason.extend({ planId: z.string().optional() }),
  outcome,
);
/** An approval is answered once the command has run. */
export const decideNodeCommandRequest = defineRequest(
  'safety-audit',
  'decide-command',
  1,
  byPrincipal.extend({ commandId: z.string(), approve: z.boolean(), reason: z.string().optional() }),
  z.object({}),
);
export const setAutomationPauseRequest = defineRequest(
  'safety-audit',
  'pause',
  1,
  byPrincipal.extend({ paused: z.boolean(), reason: z.string().optional() }),
  z.object({ paused: z.boolean() }),
);

export const actOnIncidentRequest = defineRequest(
  'correlate',
  'act',
  1,
  z.discriminatedUnion('act', [
    withReason.extend({ act: z.enum(['escalate', 'resolve', 'close']) }),
    withReason.extend({ act: z.literal('ack'), unlessOwned: z.boolean().optional() }),
    withReason.extend({ act: z.literal('assign'), assignee: z.email().toLowerCase() }),
    withReason.extend({ act: z.literal('snooze'), duration: z.number().describe('Milliseconds') }),
  ]),
  outcome,
);
/** Gives the target's open incident, or opens one, which is then diagnosed and planned for as any other. */
export const fixTargetRequest = defineRequest(
  'correlate',
  'request-fix',
  1,
  byPrincipal.extend({
    cluster: z.string(),
    target: z.object({ kind: z.string(), namespace: z.string().optional(), name: z.string() }),
  }),
  incident,
);
export const createSilenceRequest = defineRequest(
  'correlate',
  'silence',
  1,
  byPrincipal.extend({
    /** Either matchers, or the incident whose alerts, present and future, are to be silenced. */
    matchers: z.array(labelMatcherTextSchema).max(50),
    incidentId: z.string().optional(),
    /** Milliseconds since 1970. Without a start it begins now. */
    startsAt: z.number().optional(),
    endsAt: z.number(),
    comment: z.string(),
  }),
  z.object({ silenceId: z.string() }),
);
export const endSilenceRequest = defineRequest(
  'correlate',
  'unsilence',
  1,
  byPrincipal.extend({ silenceId: z.string() }),
  z.object({}),
);
