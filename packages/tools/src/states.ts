import type { State } from '@dod/lifecycle';

export const NEEDING_A_PERSON: State[] = ['WAITING_CONFIRM', 'FAILED', 'DOD_NOTIFIED', 'EVENT_CREATED'];

/** A critical incident pages before it is diagnosed, and a model may go on after the first answer. */
export const INVESTIGATING: State[] = ['NEW', 'ANALYZING', ...NEEDING_A_PERSON];

/** While a fix runs, the only question is whether it works. */
export const WATCHING: State[] = [...INVESTIGATING, 'AUTO_RESOLVING', 'EXECUTING_SOP'];

/** What was written down stays of use once the incident is over. */
export const LOOKING_BACK: State[] = [...INVESTIGATING, 'RESOLVED', 'CLOSED'];

export const ALWAYS: State[] = [...WATCHING, 'RESOLVED', 'CLOSED'];
