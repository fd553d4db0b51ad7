import * as z from 'zod';
import { durationSchema } from './value-schemas.ts';

const kept = durationSchema.refine((ms) => ms >= 86_400_000, 'expected at least 1d');

export const retentionConfig = z.strictObject({
  alerts: kept.prefault('90d').describe('How long an alert is kept after both it and its incident have ended'),
  observations: kept.prefault('30d').describe('The raw text behind a diagnosis, after its incident has ended'),
  dead_letters: kept.prefault('30d').describe('How long a message that could not be handled is kept'),
  silences: kept.optional().describe('How long a silence is kept after it has ended. Default: for good'),
  deliveries: kept
    .optional()
    .describe('Notifications and their deliveries, after their incident has ended. Default: for good'),
  runs: kept
    .optional()
    .describe('Runs and their journals, after both the run and its incident have ended. Default: for good'),
  incidents: kept.optional().describe('A whole incident, after it has ended. Default: for good'),
  model_calls: kept.optional().describe('The tokens and cost of each call to a model. Default: for good'),
  audit_log: durationSchema
    .refine((ms) => ms >= 90 * 86_400_000, 'expected at least 90d')
    .optional()
    .describe(
      'Audit entries, and overrides, tokens, tunings, fall-backs and drafts that have ended. It must be at least 90d. Default: for good',
    ),
});
