import { incidentStateSchema } from '@dod/lifecycle';
import { decisionSchema, TUNABLE_RISK_THRESHOLD_NAMES } from '@dod/policy';
import { defineSchemaMessage, text } from '@dod/runtime';
import { DRAFT_STATUSES, TUNING_STATUSES } from '@dod/store';
import * as z from 'zod';
import { timeSchema } from './common.ts';

const NOT_AN_ID = defineSchemaMessage(text('expected a whole number', '应为整数'));
export const numericIdParamsSchema = z.object({ id: z.coerce.number(NOT_AN_ID).int(NOT_AN_ID) });

export function createListResponseSchema<Item>(item: z.ZodType<Item>): z.ZodType<{ items: Item[]; total: number }> {
  return z.object({ items: z.array(item), total: z.int().describe('Including those past the limit') });
}

export const similarIncidentSchema = z.object({
  id: z.string(),
  title: z.string(),
  state: incidentStateSchema,
  createdAt: timeSchema,
  endedAt: timeSchema.nullable(),
  similarity: z.number().describe('From 0 to 1'),
  cause: z.string().nullable().describe('As a person gave it, or else as diagnosed, unless that was called incorrect'),
  fix: z.string().nullable().describe('The plan that was verified, or else what a person said that they did'),
});

export const incidentPatternSchema = z.object({
  id: z.string().describe('Its signature: the workload and the cause, or without a cause, the alert'),
  title: z.string().describe('Of its latest incident'),
  cluster: z.string(),
  team: z.string().nullable(),
  cause: z.string().nullable(),
  occurrences: z.int(),
  lastSeenAt: timeSchema,
  successRate: z.number().nullable().describe('Of those that ended, the share that did not merely expire'),
  meanSecondsToResolve: z.number().nullable(),
  escalationRate: z.number().describe('The share that went to whoever is on duty'),
  fixes: z.array(z.object({ description: z.string(), worked: z.int(), failed: z.int(), keepsFailing: z.boolean() })),
  recommendation: z.object({ kind: z.enum(['action', 'sop', 'manual', 'tune_alert']), text: z.string() }).nullable(),
  incidentIds: z.array(z.string()).describe('The latest few'),
});

export const noisyAlertSchema = z.object({
  name: z.string(),
  incidents: z.int().describe('That it opened'),
  reopened: z.int(),
  pages: z.int(),
  endedAlone: z.int().describe('With no fix, and with nobody taking them'),
  workloads: z.int(),
  advice: z.string().nullable(),
});

export const learningDraftSchema = z.object({
  id: z.int(),
  createdAt: timeSchema,
  kind: z.enum(['knowledge', 'sop']),
  status: z.enum(DRAFT_STATUSES),
  patternId: z.string(),
  team: z.string().nullable(),
  title: z.string(),
  text: z.string().describe('Markdown, or for an SOP its skill file'),
  incidentIds: z.array(z.string()),
  reviewedBy: z.string().nullable(),
  reviewedAt: timeSchema.nullable(),
  reason: z.string().nullable(),
});

export const riskThresholdTuningSchema = z.object({
  id: z.int(),
  createdAt: timeSchema,
  team: z.string().nullable(),
  threshold: z.enum(TUNABLE_RISK_THRESHOLD_NAMES),
  base: z.number().describe('What the configuration gave. The step counts only while it still does'),
  from: z.number(),
  to: z.number().describe('A higher threshold gives more freedom'),
  samples: z.int(),
  wrongBefore: z.int(),
  wrongAfter: z.int(),
  status: z.enum(TUNING_STATUSES),
  decidedBy: z.string().nullable(),
  decidedAt: timeSchema.nullable(),
});

export const autonomyFallbackSchema = z.object({
  id: z.int(),
  createdAt: timeSchema,
  team: z.string().nullable(),
  reasons: z.array(z.string()),
  liftedBy: z.string().nullable(),
  liftedAt: timeSchema.nullable(),
});

const replayed = z.object({ incidentId: z.string(), title: z.string(), at: timeSchema });

export const policyReplayReportSchema = z.object({
  replayed: z.int().describe('Decisions'),
  isComplete: z.boolean().describe('False when the window holds more decisions than are replayed at once'),
  total: z.int().describe('Those that differ'),
  items: z.array(replayed.extend({ differs: z.array(z.string()), before: decisionSchema, after: decisionSchema })),
});

export const shadowReportSchema = z.object({
  autonomy: z.string().describe('That was supposed'),
  isComplete: policyReplayReportSchema.shape.isComplete,
  total: z.int().describe('Incidents that were decided in shadow'),
  pages: z.int(),
  byAction: z.record(decisionSchema.shape.action, z.int()),
  calledIncorrect: z.int(),
  items: z.array(
    replayed.extend({
      cause: z.string().nullable(),
      plan: z.string().nullable(),
      wouldPage: z.boolean(),
      decision: decisionSchema,
      resolution: z.string().nullable().describe('How it really ended'),
      verdict: z.string().nullable(),
      actualResolution: z.string().nullable(),
    }),
  ),
});
