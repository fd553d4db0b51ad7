// This entry point does not load the database driver. The code that needs Postgres is exported from ./postgres.

export { type CitedPassage, formatPassages, toCitation, truncatePassage } from './citations.ts';
export {
  DOCUMENT_KINDS,
  type Document,
  formatPassageTitle,
  MAX_DOCUMENT_MB,
  type Passage,
  type SearchHit,
} from './document.ts';
export { batchDocuments } from './document-batches.ts';
export { openLocalKnowledgeBase } from './in-memory-index.ts';
export type { KnowledgeBase } from './knowledge-base.ts';
export type { KnowledgeSearchRequest } from './search/search-passages.ts';
export { readBuiltInRunbooks } from './sources/built-in-runbooks.ts';
export { parseMarkdownDocument } from './sources/markdown.ts';
export { listMarkdownFiles, readRunbookFolder, readTextFile } from './sources/runbook-folder.ts';
export { getLearnedSpaceName, listReadableSpaces } from './spaces.ts';
