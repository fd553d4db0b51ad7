import { MINUTE_MS } from '@dod/runtime';

const REPEAT_WINDOW_MS = 5 * MINUTE_MS;

/** A write that equals one which the same person made after this time is a double click or a retry, and is stored once. */
export const getDuplicateWriteWindowStart = (now: Date): Date => new Date(now.getTime() - REPEAT_WINDOW_MS);
