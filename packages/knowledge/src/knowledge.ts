import type { Config } from '@dod/config';
import type { Hit } from './document.ts';
import type { Catalog } from './search/catalog.ts';
import { type Match, matchRunbook, type RunbookClues } from './search/match.ts';
import { type Search, search } from './search/search.ts';

export interface Knowledge {
  search(this: void, wanted: Search): Promise<Hit[]>;
  runbookFor(this: void, clues: RunbookClues): Promise<Match | undefined>;
}

export const knowledgeIn = (catalog: Catalog, config: Config): Knowledge => ({
  search: (wanted) => search(catalog, config, wanted),
  runbookFor: (clues) => matchRunbook(catalog, config, clues),
});
