import type { Config } from '@dod/config';
import type { SearchHit } from './document.ts';
import type { ChunkIndex } from './search/chunk-index.ts';
import { matchRunbook, type RunbookMatch, type RunbookQuery } from './search/match-runbook.ts';
import { type KnowledgeSearchRequest, searchPassages } from './search/search-passages.ts';

export interface KnowledgeBase {
  search(this: void, wanted: KnowledgeSearchRequest): Promise<SearchHit[]>;
  runbookFor(this: void, clues: RunbookQuery): Promise<RunbookMatch | undefined>;
}

export const createKnowledgeBase = (chunkIndex: ChunkIndex, config: Config): KnowledgeBase => ({
  search: (wanted) => searchPassages(chunkIndex, config, wanted),
  runbookFor: (clues) => matchRunbook(chunkIndex, config, clues),
});
