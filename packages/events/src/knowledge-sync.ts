import * as z from 'zod';
import { defineRequest, toStreamingRequest } from './define-bus-messages.ts';

export const knowledgeSyncProgressSchema = z.object({
  origin: z.string(),
  stage: z.enum(['reading', 'indexing']),
  done: z.int(),
  total: z.int().optional().describe('Absent while it is unknown'),
});
export type KnowledgeSyncProgress = z.infer<typeof knowledgeSyncProgressSchema>;

const syncOutcome = z.object({
  origin: z.string(),
  indexed: z.int().describe('The documents that were new or had changed'),
  removed: z.int(),
  problems: z.array(z.string()).describe('What could not be read. Its earlier version stays in the index'),
});
export type KnowledgeSyncOutcome = z.infer<typeof syncOutcome>;

export const knowledgeSyncResultSchema = z.object({ items: z.array(syncOutcome) });

/** Reads every configured source of knowledge now. */
export const syncKnowledgeRequest = toStreamingRequest(
  defineRequest('learning', 'sync', 1, z.object({}), knowledgeSyncResultSchema),
  knowledgeSyncProgressSchema,
);
