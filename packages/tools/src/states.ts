import type { State } from '@dod/lifecycle';

export const NEEDING_A_PERSON: State[] = ['WAITING_CONFIRM', 'FAILED', 'DOD_NOTIFIED', 'EVENT_CREATED'];

/** A critical incident pages before it is diagnosed, and a model may go on after the first answer. */
export const INVESTIGATING: State[] = ['NEW', 'ANALYZING', ...NEEDING_A_PERSON];

/** The tools that read the cluster stay available while a fix runs, to see whether it works. */
export const WATCHING: State[] = [...INVESTIGATING, 'AUTO_RESOLVING', 'EXECUTING_SOP'];

/** History stays useful after the incident has ended. */
export const LOOKING_BACK: State[] = [...INVESTIGATING, 'RESOLVED', 'CLOSED'];

export const ALWAYS: State[] = [...WATCHING, 'RESOLVED', 'CLOSED'];
