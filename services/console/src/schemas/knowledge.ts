import { DOCUMENT_KINDS } from '@dod/knowledge';
import * as z from 'zod';
import { timeSchema } from './common.ts';

const documentFields = {
  title: z.string(),
  source: z.string().describe("A path, an address or an incident's id"),
  url: z.string().nullable().describe('Where it is published'),
  kind: z.enum(DOCUMENT_KINDS),
  space: z.string(),
};

export const knowledgeHitSchema = z.object({
  ...documentFields,
  documentId: z.string(),
  section: z.string().describe('The headings above the passage'),
  text: z.string().describe('Markdown'),
  score: z.number().describe('From 0 to 1'),
});

export const knowledgeDocumentSchema = z.object({
  id: z.string(),
  ...documentFields,
  origin: z.string(),
  chunks: z.int(),
  indexedAt: timeSchema,
});

export const knowledgeSourceSchema = z.object({
  origin: z.string().describe('folder:SPACE:PATH, confluence:KEY, added:HOST:PATH, api, incidents, drafts or built-in'),
  spaces: z.array(z.string()),
  documents: z.int(),
  chunks: z.int(),
  syncedAt: timeSchema.nullable().describe('When it was last read. Null for what is not synced'),
  problems: z.array(z.string()).describe('Of the latest sync'),
});

export const addKnowledgeResultSchema = z.object({
  indexed: z.int().describe('The documents that were new or had changed'),
  unchanged: z.int(),
  chunks: z.int().describe('Of those that were indexed'),
  problems: z.array(z.string()).describe('The documents that were turned down, and why'),
});
