export { openKnowledge } from './chunk-index.ts';
export { type Filing, filingOf, removeDocuments, saveDocuments, toDocumentId } from './documents.ts';
export { indexLearnedEntry, removeLearnedEntry } from './learned-entries.ts';
export { embedNextChunks, prepareVectorTable } from './vectors.ts';
