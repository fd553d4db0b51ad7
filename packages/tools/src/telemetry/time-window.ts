import { DAY_MS, MINUTE_MS, parseDurationMs } from '@dod/runtime';
import * as z from 'zod';

/** How far back from now, in milliseconds once parsed. */
export const lookbackArgSchema = z
  .string()
  .max(20)
  .transform((text) => parseDurationMs(text) ?? 0)
  .refine((ms) => ms >= MINUTE_MS && ms <= 30 * DAY_MS, 'expected a duration from 1m to 30d, such as 15m')
  .describe('How far back, such as 15m or 6h');

export interface TimeWindow {
  start: Date;
  end: Date;
}

export const windowEndingAt = (end: Date, ms: number): TimeWindow => ({ start: new Date(end.getTime() - ms), end });
