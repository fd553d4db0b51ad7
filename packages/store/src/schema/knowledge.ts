import { customType, index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

const tsvector = customType<{ data: string }>({ dataType: () => 'tsvector' });

/** Change the documents, chunks and terms only through `@dod/knowledge/postgres`, which keeps them in step. */
export const knowledgeDocuments = pgTable(
  'knowledge_documents',
  {
    id: text().primaryKey(),
    /** What it came with: a folder, a Confluence space, the incidents. */
    origin: text().notNull(),
    kind: text().$type<'file' | 'confluence' | 'incident' | 'learned' | 'built-in'>().notNull(),
    space: text().notNull(),
    source: text().notNull(),
    title: text().notNull(),
    url: text(),
    /** Changes whenever it has to be indexed again. */
    version: text().notNull(),
    chunks: integer().notNull(),
    indexedAt: timestampColumn().notNull(),
  },
  (table) => [index('knowledge_documents_by_origin').on(table.origin)],
);

export const knowledgeChunks = pgTable(
  'knowledge_chunks',
  {
    id: serialId(),
    documentId: text().notNull(),
    section: text().notNull(),
    text: text().notNull(),
    /** The length in terms. */
    length: integer().notNull(),
    terms: tsvector().notNull(),
  },
  (table) => [
    index('knowledge_chunks_by_document').on(table.documentId),
    // Every search reads the whole pending list, so it is kept to a sixteenth of the default.
    index('knowledge_chunks_by_term').using('gin', table.terms).with({ gin_pending_list_limit: 256 }),
  ],
);

/** How many chunks hold each term. Postgres's own ranking does not know a rare word from a common one. */
export const knowledgeTerms = pgTable('knowledge_terms', { term: text().primaryKey(), chunks: integer().notNull() });

/** How the latest sync of each origin went. */
export const knowledgeSyncs = pgTable('knowledge_syncs', {
  origin: text().primaryKey(),
  triedAt: timestampColumn().notNull(),
  syncedAt: timestampColumn(),
  problems: text().array().notNull(),
});
