import type { IncidentState } from '@dod/lifecycle';

export const NEEDS_PERSON_STATES: IncidentState[] = ['WAITING_CONFIRM', 'FAILED', 'DOD_NOTIFIED', 'EVENT_CREATED'];

/** A critical incident pages before it is diagnosed, and a model may go on after the first answer. */
export const INVESTIGATING_STATES: IncidentState[] = ['NEW', 'ANALYZING', ...NEEDS_PERSON_STATES];

/** The tools that read the cluster stay available while a fix runs, to see whether it works. */
export const INVESTIGATING_OR_FIXING_STATES: IncidentState[] = [
  ...INVESTIGATING_STATES,
  'AUTO_RESOLVING',
  'EXECUTING_SOP',
];

/** History stays useful after the incident has ended. */
export const HISTORY_TOOL_INCIDENT_STATES: IncidentState[] = [...INVESTIGATING_STATES, 'RESOLVED', 'CLOSED'];

export const ALL_INCIDENT_STATES: IncidentState[] = [...INVESTIGATING_OR_FIXING_STATES, 'RESOLVED', 'CLOSED'];
