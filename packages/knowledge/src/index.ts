// This entry point does not load the database driver. The code that needs Postgres is exported from ./postgres.

export { batchesOf } from './batches.ts';
export { type Document, type Hit, KINDS, LARGEST_DOCUMENT_MB, labelOf, type Passage } from './document.ts';
export type { Knowledge } from './knowledge.ts';
export { localKnowledge } from './memory.ts';
export { cited, excerptOf, passageLines, type Quoted } from './quoting.ts';
export type { Search } from './search/search.ts';
export { readBuiltIn } from './sources/built-in.ts';
export { listMarkdown, readFolder, readText } from './sources/folder.ts';
export { readMarkdown } from './sources/markdown.ts';
export { learnedSpace, spacesOf } from './spaces.ts';
