import type { Redact } from '@dod/observations';
import { defineSchemaMessage, text } from '@dod/runtime';
import * as z from 'zod';

/** A `Date` in a handler, and ISO 8601 on the wire. */
export const timeSchema = z.codec(
  z.iso.datetime({
    offset: true,
    error: defineSchemaMessage(
      text(
        'expected a time with its zone, such as 2027-03-01T22:00:00Z',
        '应为带时区的时间，例如 2027-03-01T22:00:00Z',
      ),
    ),
  }),
  z.date(),
  { decode: (text) => new Date(text), encode: (date) => date.toISOString() },
);

export const labelsSchema = z.record(z.string(), z.string());

export const nameSchema = z.string().min(1).max(253);
export const idParamsSchema = z.object({ id: nameSchema });

/** What a person wrote. It is redacted before it is passed on. */
export const freeTextSchema = z.string().trim().max(2000);

/** Redacts optional free text. Blank text becomes undefined. */
export const redactOptionalText = (text: string | null | undefined, redact: Redact): string | undefined =>
  text ? redact(text) : undefined;

export const incidentIdSchema = z
  .string()
  .max(253)
  .transform((text) => text.replace(/^(?:inc-)?(?=\d+$)/i, 'INC-'))
  .describe('INC-42, inc-42 or 42');
export const incidentIdParamsSchema = z.object({ id: incidentIdSchema });

/** A query parameter with one or more words, in any letter case. A `groups` word stands for several. */
export function enumListSchema<Word extends string>(
  words: readonly Word[],
  groups: Record<string, readonly Word[]> = {},
): z.ZodOptional<z.ZodType<Word[]>> {
  const known = new Map([...words.map((one) => [one.toLowerCase(), [one]] as const), ...Object.entries(groups)]);
  const choices = [...Object.keys(groups), ...words].join(', ');
  return z
    .union([z.string(), z.array(z.string())])
    .transform((given, context) =>
      String(given)
        .split(',')
        .flatMap((word) => {
          const meant = known.get(word.trim().toLowerCase());
          if (!meant) context.addIssue(`${JSON.stringify(word.slice(0, 50))} is not one of ${choices}`);
          return meant ?? [];
        }),
    )
    .describe(`One or more of ${choices}, with commas between them`)
    .optional();
}
