import { durationSchema } from '@dod/config';
import { DAY_MS, defineSchemaMessage, formatDuration, MINUTE_MS, text } from '@dod/runtime';
import * as z from 'zod';
import { timeSchema } from './common.ts';

export const DEFAULT_FIGURES_WINDOW_MS = 7 * DAY_MS;

export const figuresWindowQuerySchema = z.object({
  window: durationSchema
    .refine(
      (ms) => ms >= MINUTE_MS && ms <= 3650 * DAY_MS,
      defineSchemaMessage(text('expected 1m to 3650d', '应为 1m 到 3650d')),
    )
    .prefault(formatDuration(DEFAULT_FIGURES_WINDOW_MS))
    .describe('The figures cover incidents opened this recently'),
});

type Figure = { value: number | null; target: number; better: 'higher' | 'lower' };

const figure = (meaning: string): z.ZodType<Figure, Figure> =>
  z
    .object({
      value: z.number().nullable().describe('Null while there is nothing to measure'),
      target: z.number(),
      better: z.enum(['higher', 'lower']),
    })
    .describe(meaning);

const activity = z.object({
  alerts: z.int().describe('In the incidents that were opened'),
  incidents: z.int(),
  noiseReduction: z.number().nullable().describe('The share of those alerts that made no incident of their own'),
  meanSecondsToResolve: z.number().nullable(),
  modelTokens: z.number(),
  modelCost: z.number().describe('In the currency of the configured prices'),
});
export type ActivityTotals = z.infer<typeof activity>;

export const figuresMeasurementSchema = z.object({
  window: z
    .object({ since: timeSchema, until: timeSchema, incidents: z.int() })
    .describe('The incidents that the figures cover'),
  figures: z.object({
    successRate: figure('The share of incidents that were resolved, other than by expiry'),
    meanSecondsToResolve: figure('From the opening of those incidents to their last resolution'),
    escalationRate: figure('The share that went to whoever is on duty'),
    misjudgementRate: figure('Of the incidents with feedback, the share that someone called incorrect'),
    automationRate: figure('The share that were resolved with no act of a person'),
  }),
  totals: activity,
  series: z.array(activity.extend({ at: timeSchema })).describe('Even steps, oldest first, each named by its start'),
  topCauses: z.array(z.object({ cause: z.string(), count: z.int() })),
});
export type FiguresMeasurement = z.infer<typeof figuresMeasurementSchema>;
