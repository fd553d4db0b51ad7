// Learning proposes; safety-audit and people decide.
import { principalSchema } from '@dod/teams';
import * as z from 'zod';
import { defineRequest, defineTask } from './define-bus-messages.ts';

const byPrincipal = z.object({ id: z.int(), by: principalSchema });

/** learning → safety-audit: a step of a threshold is stored as proposed. */
export const thresholdTuningProposedTask = defineTask('work', 'tuning', 1, z.object({ id: z.int() }));

export const decideThresholdTuningRequest = defineRequest(
  'safety-audit',
  'tuning',
  1,
  byPrincipal.extend({ act: z.enum(['approve', 'reject', 'revert']) }),
  z.object({}),
);

export const liftAutonomyFallbackRequest = defineRequest('safety-audit', 'lift', 1, byPrincipal, z.object({}));

export const reviewDraftRequest = defineRequest(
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
