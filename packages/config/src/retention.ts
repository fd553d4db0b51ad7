import * as z from 'zod';
import { durationSchema } from './value-schemas.ts';

const kept = durationSchema.refine((ms) => ms >= 86_400_000, 'expected at least 1d');

export const retentionConfig = z.strictObject({
  alerts: kept.prefault('90d').describe('After both the alert and its incident have ended'),
  observations: kept.prefault('30d').describe('The raw text behind a diagnosis, after its incident has ended'),
  dead_letters: kept.prefault('30d'),
});
