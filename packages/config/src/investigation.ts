import { SEVERITIES } from '@dod/alerts';
import * as z from 'zod';
import { caseInsensitiveEnum, durationSchema, nonEmptyStringSchema, positiveDurationSchema } from './value-schemas.ts';

/** An incident accepts a model's revised diagnosis for only 5 minutes. */
const MAX_TIMEOUT_MS = 300_000;

export const investigationConfig = z.strictObject({
  max_steps: z.int().min(1).max(50).default(10).describe('After this many steps the model must report'),
  timeout: positiveDurationSchema
    .refine((ms) => ms <= MAX_TIMEOUT_MS, 'expected at most 5m')
    .prefault('5m')
    .describe('How long a model may work on one investigation'),
  concurrency: z
    .int()
    .min(1)
    .max(32)
    .default(2)
    .describe('Investigations by a model at once, in each copy: this many critical ones, and this many others'),
  min_severity: caseInsensitiveEnum(SEVERITIES)
    .prefault('warning')
    .describe('Less urgent incidents get only the report from code'),
  reuse_for: durationSchema
    .prefault('1h')
    .describe("How long a model's diagnosis is reused while its evidence is unchanged"),
  prompts: nonEmptyStringSchema
    .optional()
    .describe('A folder whose files replace the built-in prompts of the same name, and holds hints/TEAM.md'),
});
