import type { Config } from '@dod/config';
import type { Hit } from './document.ts';
import type { Catalog } from './search/catalog.ts';
import { type Match, matchRunbook, type RunbookClues, wantedBy } from './search/match.ts';
import { type Search, search } from './search/search.ts';

export interface Knowledge {
  search(this: void, wanted: Search): Promise<Hit[]>;
  runbookFor(this: void, clues: RunbookClues): Promise<Match | undefined>;
}

export function knowledgeIn(catalog: Catalog, config: Config): Knowledge {
  /** In a storm, the incidents that ask the same at the same time share one answer. */
  const matching = new Map<string, Promise<Match | undefined>>();
  return {
    search: (wanted) => search(catalog, config, wanted),
    runbookFor(clues) {
      const wanted = wantedBy(clues);
      const key = JSON.stringify(wanted);
      const match = matching.get(key) ?? matchRunbook(catalog, config, wanted).finally(() => matching.delete(key));
      matching.set(key, match);
      return match;
    },
  };
}
