// Learning proposes; safety-audit and people decide.
import { principal } from '@dod/teams';
import * as z from 'zod';
import { question, task } from './declare.ts';

const asked = z.object({ id: z.int(), by: principal });

/** learning → safety-audit: a step of a threshold is stored as proposed. */
export const tuningProposed = task('work', 'tuning', 1, z.object({ id: z.int() }));

export const decideOnTuning = question(
  'safety-audit',
  'tuning',
  1,
  asked.extend({ act: z.enum(['approve', 'reject', 'revert']) }),
  z.object({}),
);

export const liftFallBack = question('safety-audit', 'lift', 1, asked, z.object({}));

export const reviewDraft = question(
  'learning',
  'review',
  1,
  asked.extend({
    act: z.enum(['approve', 'reject']),
    /** With `approve`: the text as the reviewer corrected it. */
    text: z.string().optional(),
    reason: z.string().optional(),
  }),
  z.object({}),
);
