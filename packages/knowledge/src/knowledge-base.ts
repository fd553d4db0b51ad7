import type { Config } from '@dod/config';
import type { Hit } from './document.ts';
import type { ChunkIndex } from './search/chunk-index.ts';
import { matchRunbook, type RunbookMatch, type RunbookQuery } from './search/match-runbook.ts';
import { type Search, searchPassages } from './search/search.ts';

export interface Knowledge {
  search(this: void, wanted: Search): Promise<Hit[]>;
  runbookFor(this: void, clues: RunbookQuery): Promise<RunbookMatch | undefined>;
}

export const createKnowledgeBase = (chunkIndex: ChunkIndex, config: Config): Knowledge => ({
  search: (wanted) => searchPassages(chunkIndex, config, wanted),
  runbookFor: (clues) => matchRunbook(chunkIndex, config, clues),
});
