import { runConfirmationSchema, runStatusSchema } from '@dod/procedures';
import * as z from 'zod';
import { timeSchema } from './common.ts';

export const runSchema = z.object({
  id: z.string().describe("A plan runs once, so its run has the plan's id"),
  planId: z.string().nullable(),
  incidentId: z.string().nullable(),
  procedure: z.string().nullable(),
  intent: z.string().nullable().describe('What the procedure was asked to do, such as a deployment or a query'),
  rehearsal: z.boolean().describe('It ran with the strategy `fake`, and changed nothing'),
  status: runStatusSchema,
  reason: z.string().nullable().describe('How it ended, or which run it is queued behind'),
  question: runConfirmationSchema.nullable().describe('What it is waiting for'),
  requestedBy: z.string().nullable(),
  cancelledBy: z.string().nullable(),
  startedAt: timeSchema,
  endedAt: timeSchema.nullable(),
});

export const journalEntrySchema = z.object({
  step: z.int(),
  followUp: z.string().nullable().describe('Names a further write that the step needed'),
  phase: z.string().describe('`intent` stands before a write, and `applied` or `failed` after it'),
  at: timeSchema,
  details: z.record(z.string(), z.unknown()),
});

export const runDetailSchema = runSchema.extend({
  journal: z.array(journalEntrySchema).describe('Of a plan. A procedure has its events and its report'),
});
