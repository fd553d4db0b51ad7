import * as z from 'zod';
import { time } from './values.ts';

export const run = z.object({
  planId: z.string().describe("A plan runs once, so this is also the run's id"),
  incidentId: z.string(),
  status: z.enum(['running', 'verified', 'failed', 'lapsed', 'undone', 'cancelled']),
  reason: z.string().nullable(),
  startedAt: time,
  endedAt: time.nullable(),
});

export const journalEntry = z.object({
  step: z.int(),
  followUp: z.string().nullable().describe('Names a further write that the step needed'),
  phase: z.string().describe('`intent` stands before a write, and `applied` or `failed` after it'),
  at: time,
  details: z.record(z.string(), z.unknown()),
});

export const runDetail = run.extend({ journal: z.array(journalEntry) });
