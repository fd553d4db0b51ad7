import * as z from 'zod';
import { defineRequest, withProgress } from './define.ts';

export const syncProgressSchema = z.object({
  origin: z.string(),
  stage: z.enum(['reading', 'indexing']),
  done: z.int(),
  total: z.int().optional().describe('Absent while it is unknown'),
});
export type SyncProgress = z.infer<typeof syncProgressSchema>;

const syncOutcome = z.object({
  origin: z.string(),
  indexed: z.int().describe('The documents that were new or had changed'),
  removed: z.int(),
  problems: z.array(z.string()).describe('What could not be read. Its earlier version stays in the index'),
});
export type SyncOutcome = z.infer<typeof syncOutcome>;

export const syncResultSchema = z.object({ items: z.array(syncOutcome) });

/** Reads every configured source of knowledge now. */
export const syncKnowledge = withProgress(
  defineRequest('learning', 'sync', 1, z.object({}), syncResultSchema),
  syncProgressSchema,
);
