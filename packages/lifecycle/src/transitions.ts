import * as z from 'zod';

export const OPEN_INCIDENT_STATES = [
  'NEW',
  'ANALYZING',
  'WAITING_CONFIRM',
  'AUTO_RESOLVING',
  'EXECUTING_SOP',
  'DOD_NOTIFIED',
  'EVENT_CREATED',
  'FAILED',
] as const;
export const INCIDENT_STATES = [...OPEN_INCIDENT_STATES, 'RESOLVED', 'CLOSED'] as const;
export const incidentStateSchema = z.enum(INCIDENT_STATES);
export type IncidentState = z.infer<typeof incidentStateSchema>;

/** What each state means. The table of states in the docs is generated from this. */
export const INCIDENT_STATE_MEANINGS: Record<IncidentState, string> = {
  NEW: 'It has just opened',
  ANALYZING: 'It is being diagnosed',
  WAITING_CONFIRM: 'A plan waits for approval',
  AUTO_RESOLVING: 'A fix is running, or is being verified',
  EXECUTING_SOP: 'A procedure is running, or is being verified',
  DOD_NOTIFIED: 'It needs a person, and the developer on duty has been told',
  EVENT_CREATED: 'It has reached the last step of escalation, and has a ticket if Jira is configured',
  FAILED: 'The diagnosis gave no answer in time',
  RESOLVED: 'It has ended, and can reopen',
  CLOSED: 'It has ended for good',
};

const RUNNING = ['AUTO_RESOLVING', 'EXECUTING_SOP'] as const;
const ESCALATED = ['DOD_NOTIFIED', 'EVENT_CREATED'] as const;
const WAITING = ['ANALYZING', 'WAITING_CONFIRM', 'FAILED'] as const;

/** Every way in which an incident changes state. Nothing else does; the diagram in the docs is drawn from this. */
export const INCIDENT_TRANSITIONS = {
  analyze: { from: ['NEW'], to: 'ANALYZING', when: 'An alert opened it' },
  analysis_failed: { from: ['ANALYZING'], to: 'FAILED', when: 'The diagnosis gave no answer in 30 s' },
  propose: { from: ['ANALYZING', 'FAILED'], to: 'WAITING_CONFIRM', when: 'A plan needs approval' },
  escalate: {
    from: WAITING,
    to: 'DOD_NOTIFIED',
    when: 'It is critical, no fix is known, or its plan was rejected or went unanswered',
  },
  run: { from: [...WAITING, ...ESCALATED], to: 'AUTO_RESOLVING', when: 'A fix or an undo was approved' },
  run_sop: {
    from: [...WAITING, ...ESCALATED, 'AUTO_RESOLVING'],
    to: 'EXECUTING_SOP',
    when: 'A procedure was approved, and no fix has changed anything yet',
  },
  run_failed: { from: RUNNING, to: 'DOD_NOTIFIED', when: 'The run failed, lapsed or timed out, or it was an undo' },
  no_response: { from: ['DOD_NOTIFIED'], to: 'EVENT_CREATED', when: 'Nobody answered in 10 min' },
  escalate_to_lead: { from: ['DOD_NOTIFIED'], to: 'EVENT_CREATED', when: 'A person escalated it' },
  verified: { from: [...RUNNING, ...ESCALATED], to: 'RESOLVED', when: 'The fault is gone and stayed gone' },
  recovered: {
    from: [...WAITING, ...RUNNING, ...ESCALATED],
    to: 'RESOLVED',
    when: 'Every alert ended, and no fault remains',
  },
  resolve: { from: [...WAITING, ...RUNNING, ...ESCALATED], to: 'RESOLVED', when: 'A person resolved it' },
  reopen: { from: ['RESOLVED'], to: 'ANALYZING', when: 'An alert fired again within 30 min' },
  close: {
    from: ['RESOLVED', 'FAILED', ...ESCALATED],
    to: 'CLOSED',
    when: 'A person closed it, or it has been resolved for 24 h',
  },
} as const satisfies Record<string, { from: readonly IncidentState[]; to: IncidentState; when: string }>;

export type TransitionTrigger = keyof typeof INCIDENT_TRANSITIONS;

export function isTransitionAllowed(from: IncidentState, trigger: TransitionTrigger): boolean {
  return (INCIDENT_TRANSITIONS[trigger].from as readonly IncidentState[]).includes(from);
}

export function isOpenState(one: IncidentState): boolean {
  return one !== 'RESOLVED' && one !== 'CLOSED';
}

export function isFixRunningState(one: IncidentState): boolean {
  return (RUNNING as readonly IncidentState[]).includes(one);
}
