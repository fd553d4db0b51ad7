// Learning proposes; safety-audit and people decide.
import { principalSchema } from '@dod/teams';
import * as z from 'zod';
import { defineRequest, defineTask } from './define.ts';

const byPrincipal = z.object({ id: z.int(), by: principalSchema });

/** learning → safety-audit: a step of a threshold is stored as proposed. */
export const tuningProposed = defineTask('work', 'tuning', 1, z.object({ id: z.int() }));

export const decideOnTuning = defineRequest(
  'safety-audit',
  'tuning',
  1,
  byPrincipal.extend({ act: z.enum(['approve', 'reject', 'revert']) }),
  z.object({}),
);

export const liftAutonomyFallback = defineRequest('safety-audit', 'lift', 1, byPrincipal, z.object({}));

export const reviewDraft = defineRequest(
  'learning',
  'review',
  1,
  byPrincipal.extend({
    act: z.enum(['approve', 'reject']),
    /** With `approve`: the text as the reviewer corrected it. */
    text: z.string().optional(),
    reason: z.string().optional(),
  }),
  z.object({}),
);
