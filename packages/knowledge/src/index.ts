// This entry point does not load the database driver. The code that needs Postgres is exported from ./postgres.

export { batchDocuments } from './batches.ts';
export { type CitedPassage, formatPassages, toCitation, truncatePassage } from './citations.ts';
export {
  DOCUMENT_KINDS,
  type Document,
  formatPassageTitle,
  MAX_DOCUMENT_MB,
  type Passage,
  type SearchHit,
} from './document.ts';
export { openLocalKnowledgeBase } from './in-memory.ts';
export type { KnowledgeBase } from './knowledge-base.ts';
export type { SearchRequest } from './search/search.ts';
export { readBuiltInRunbooks } from './sources/built-in.ts';
export { listMarkdownFiles, readRunbookFolder, readTextFile } from './sources/folder.ts';
export { parseMarkdownDocument } from './sources/markdown.ts';
export { getLearnedSpaceName, listReadableSpaces } from './spaces.ts';
