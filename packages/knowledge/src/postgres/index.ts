export { openPostgresKnowledgeBase } from './chunk-index.ts';
export { type DocumentRecord, removeDocuments, saveDocuments, toDocumentId, toDocumentRecord } from './documents.ts';
export { indexLearnedEntry, removeLearnedEntry } from './learned-entries.ts';
export { embedNextChunks, prepareVectorTable } from './vector-table.ts';
