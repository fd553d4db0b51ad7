import { DAY_MS, DURATION_PATTERN, defineSchemaMessage, parseDurationMs, text } from '@dod/runtime';
import * as z from 'zod';

export const nonEmptyStringSchema = z.string().min(1);
export const namespacePatternSchema = z
  .string()
  .regex(/^[^\s,，、;；"'“”‘’]+$/, 'expected one namespace, or a pattern with *. Write each as an item of its own')
  .refine((name) => !/[\p{Cf}\uff01-\uff5e]/u.test(name), 'has an invisible or full-width character. Type it again');
export const emailSchema = z.email().toLowerCase();
export const stringMapSchema = z.record(z.string(), z.string()).default({});

const NOT_A_DURATION = defineSchemaMessage(
  text('expected a duration such as 30s, 5m or 1h30m', '应为时长，例如 30s、5m 或 1h30m'),
);

export const durationSchema = z
  .string(NOT_A_DURATION)
  .regex(DURATION_PATTERN, NOT_A_DURATION)
  .transform((text) => parseDurationMs(text) ?? 0)
  .refine((ms) => ms <= 3650 * DAY_MS, defineSchemaMessage(text('expected at most 10y', '最多 10y')));

export const positiveDurationSchema = durationSchema.refine(
  (ms) => ms > 0,
  defineSchemaMessage(text('expected more than 0s', '应大于 0s')),
);

/** `spellings` maps accepted aliases to the values of the enum. */
export function caseInsensitiveEnum<const T extends readonly [string, ...string[]]>(
  words: T,
  spellings: Record<string, T[number]> = {},
): z.ZodType<T[number]> {
  const known = new Map([...words.map((one) => [one.toLowerCase(), one] as const), ...Object.entries(spellings)]);
  return z.preprocess((value) => (typeof value === 'string' && known.get(value.toLowerCase())) || value, z.enum(words));
}

export const roleSchema = caseInsensitiveEnum(['viewer', 'operator', 'admin']);
export type Role = z.infer<typeof roleSchema>;

export const environmentSchema = caseInsensitiveEnum(['development', 'staging', 'production'], {
  dev: 'development',
  test: 'development',
  stage: 'staging',
  uat: 'staging',
  prod: 'production',
  live: 'production',
});
export type Environment = z.infer<typeof environmentSchema>;

export const httpUrlSchema = z.url({ protocol: /^https?$/, error: 'expected an http or https address' });

export const urlHasNoCredentials = (url: string): boolean => !/^[^/]*\/\/[^/]*@/.test(url);

export const timestampSchema = z.iso
  .datetime({ offset: true, error: 'expected a time with its zone, such as 2027-03-01T22:00:00+08:00' })
  .transform((text) => Date.parse(text));

export const timeZoneSchema = z.string().refine((name) => {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}, 'expected a time zone such as Asia/Singapore or UTC');

const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
const LONG_DAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const day = caseInsensitiveEnum(
  DAYS,
  Object.fromEntries(LONG_DAYS.map((name) => [name, name.slice(0, 3) as (typeof DAYS)[number]])),
);

const timeOfDay = z
  .string('expected a time of day such as "09:00"')
  .regex(/^(?:(?:[01]?\d|2[0-3]):[0-5]\d|24:00)$/, 'expected a time of day such as "09:00"');

/** Hours that repeat each week. If `to` is not after `from`, they run past midnight. */
export const weeklyPeriodSchema = z.strictObject({
  days: z
    .array(day)
    .min(1)
    .default([...DAYS])
    .describe('The days on which it starts'),
  from: timeOfDay.default('00:00'),
  to: timeOfDay.default('24:00'),
  time_zone: timeZoneSchema.optional().describe('Default: the top-level time_zone'),
});
export type WeeklyPeriod = z.infer<typeof weeklyPeriodSchema>;
