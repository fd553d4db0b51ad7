export { openKnowledgeBase } from './chunk-index.ts';
export { type DocumentRecord, removeDocuments, saveDocuments, toDocumentId, toDocumentRecord } from './documents.ts';
export { indexLearnedEntry, removeLearnedEntry } from './learned-entries.ts';
export { embedNextChunks, prepareVectorTable } from './vectors.ts';
