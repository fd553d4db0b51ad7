// This entry point does not load the database driver. The code that needs Postgres is exported from ./postgres.

export { batchesOf } from './batches.ts';
export { cited, passageLines, type Quoted, truncatePassage } from './citations.ts';
export { type Document, type Hit, KINDS, labelOf, MAX_DOCUMENT_MB, type Passage } from './document.ts';
export { localKnowledge } from './in-memory.ts';
export type { Knowledge } from './knowledge-base.ts';
export type { Search } from './search/search.ts';
export { readBuiltInRunbooks } from './sources/built-in.ts';
export { listMarkdown, readRunbookFolder, readText } from './sources/folder.ts';
export { readMarkdown } from './sources/markdown.ts';
export { learnedSpace, listReadableSpaces } from './spaces.ts';
