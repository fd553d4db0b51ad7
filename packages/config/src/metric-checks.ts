import { text, untranslatedText } from '@dod/runtime';
import { RE2JS } from 're2js';
import * as z from 'zod';
import { nonEmptyStringSchema } from './value-schemas.ts';

export const METRIC_UNITS = [
  'number',
  'ratio',
  'percent',
  'bytes',
  'seconds',
  'milliseconds',
  'per_second',
  'bytes_per_second',
] as const;

function isRegex(pattern: string): boolean {
  try {
    return Boolean(RE2JS.compile(pattern));
  } catch {
    return false;
  }
}

const sentence = z
  .union([nonEmptyStringSchema, z.strictObject({ en: nonEmptyStringSchema, 'zh-CN': nonEmptyStringSchema })])
  .transform((given) => (typeof given === 'string' ? untranslatedText(given) : text(given.en, given['zh-CN'])));

const conclusionKeys = {
  cause: z
    .string()
    .regex(/^[a-z][a-z0-9-]*$/, 'expected a code such as queue-stalled')
    .optional()
    .describe("The finding's code"),
  advice: sentence.optional().describe('What to do next'),
  command: nonEmptyStringSchema.optional().describe('Shown with the advice, and never run'),
};

const questionConfig = z.strictObject({
  query: nonEmptyStringSchema.describe(
    'PromQL that gives a series only when the answer is yes, as an alerting rule does',
  ),
  says: sentence.describe(
    "The answer, in one language or as en and zh-CN. {value} is the query's value, and {NAME} a label",
  ),
  unit: z.enum(METRIC_UNITS).optional().describe("Of {value}. Default: inferred from the metric's name"),
  values: z
    .record(z.string(), nonEmptyStringSchema)
    .optional()
    .describe('Further queries, whose values the answer can hold by name'),
  ...conclusionKeys,
});

export const metricCheckConfig = z.strictObject({
  metrics: nonEmptyStringSchema
    .refine(isRegex, 'expected a regular expression')
    .describe("A regular expression. The check runs when it matches the whole name of a metric in an alert's rule"),
  labels: z
    .array(nonEmptyStringSchema)
    .optional()
    .describe("The alert's labels that are added to every query. The first names what is at fault. Default: instance"),
  kind: nonEmptyStringSchema.optional().describe('What is at fault, such as Queue'),
  limits: z
    .record(z.string(), nonEmptyStringSchema)
    .optional()
    .describe('For a metric that can run out, the metric of its limit'),
  questions: z
    .array(questionConfig)
    .max(12)
    .default([])
    .describe('The first that is answered yes and has a cause decides'),
  ...conclusionKeys,
});
export type MetricCheck = z.infer<typeof metricCheckConfig>;
