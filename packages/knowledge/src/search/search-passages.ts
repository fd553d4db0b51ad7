import type { Config } from '@dod/config';
import { hasChinese, LANGUAGES, type Language } from '@dod/runtime';
import type { SearchHit } from '../document.ts';
import { getBuiltInSpaceName, listReadableSpaces } from '../spaces.ts';
import { stemToken } from '../text/search-terms.ts';
import type { ChunkIndex, TermCondition } from './chunk-index.ts';
import { MARKER_TERM_PREFIXES } from './index-entries.ts';
import { extractConcepts } from './query-concepts.ts';
import {
  buildSearchRounds,
  listQueryTerms,
  rankChunks,
  type ScoredChunk,
  scoreChunk,
  weighConcepts,
} from './ranking.ts';

export interface KnowledgeSearchRequest {
  query: string;
  /** Only the spaces that this team may read. */
  team?: string | null | undefined;
  /** Only what is tagged with this service, or is tagged with none and names it. */
  service?: string | undefined;
  /** Leaves out what is tagged only for other services. */
  appliesTo?: string | undefined;
  space?: string | undefined;
  /** Default: 5. */
  limit?: number | undefined;
}

/** How much of a question a passage must hold. */
const MATCHING_SHARE = 0.3;
const MAX_PER_CONDITION = 250;
/** With this many candidates, the search does not try a looser condition. */
const ENOUGH_CANDIDATES = 30;

/** What a team may read, with the built-in runbooks in one language. */
export function buildAccessFilter(
  config: Config,
  team: KnowledgeSearchRequest['team'],
  language: Language,
): TermCondition {
  const spaces = listReadableSpaces(config, team);
  if (spaces) return { any: [...spaces, getBuiltInSpaceName(language)].map(MARKER_TERM_PREFIXES.space) };
  return {
    not: {
      any: LANGUAGES.filter((one) => one !== language).map((one) =>
        MARKER_TERM_PREFIXES.space(getBuiltInSpaceName(one)),
      ),
    },
  };
}

function buildFilter(
  config: Config,
  { query, team, service, appliesTo, space }: KnowledgeSearchRequest,
): TermCondition {
  const all = [buildAccessFilter(config, team, hasChinese(query) ? 'zh-CN' : config.language)];
  if (space) all.push(MARKER_TERM_PREFIXES.space(space));
  if (appliesTo) all.push({ any: [MARKER_TERM_PREFIXES.service(appliesTo), MARKER_TERM_PREFIXES.noService] });
  if (service)
    all.push({
      any: [
        MARKER_TERM_PREFIXES.service(service),
        { all: [MARKER_TERM_PREFIXES.noService, stemToken(service) || MARKER_TERM_PREFIXES.every] },
      ],
    });
  return { all };
}

export async function searchByKeywords(
  chunkIndex: ChunkIndex,
  query: string,
  filter: TermCondition,
  limit: number,
  share = MATCHING_SHARE,
): Promise<Map<number, ScoredChunk>> {
  const concepts = extractConcepts(query);
  const counts = await chunkIndex.count([MARKER_TERM_PREFIXES.every, ...concepts.flatMap(({ forms }) => forms.flat())]);
  const weighed = weighConcepts(concepts, counts, share);
  const found = new Map<number, ScoredChunk>();
  for (const round of buildSearchRounds(weighed)) {
    const conditions = round.map((condition) => ({ all: [condition, filter] }));
    for (const candidate of await chunkIndex.find(conditions, listQueryTerms(weighed), MAX_PER_CONDITION))
      found.set(candidate.id, { candidate, score: scoreChunk(candidate, weighed) });
    // Count distinct titles too, so that one page or one recurring incident cannot end the search.
    const titles = new Set(Array.from(found.values(), ({ candidate }) => candidate.title));
    if (found.size >= Math.max(ENOUGH_CANDIDATES, limit) && titles.size >= limit) break;
  }
  return found;
}

/** Returns the best passages first, and nothing if none is relevant. */
export async function searchPassages(
  chunkIndex: ChunkIndex,
  config: Config,
  wanted: KnowledgeSearchRequest,
): Promise<SearchHit[]> {
  const { query, limit = 5 } = wanted;
  const filter = buildFilter(config, wanted);
  const [found, near = []] = await Promise.all([
    searchByKeywords(chunkIndex, query, filter, limit),
    chunkIndex.nearest?.(query, filter),
  ]);
  // Either a keyword score or a vector score is enough, and both are better. Rank fusion could not say "no match".
  for (const { closeness, ...candidate } of near)
    found.set(candidate.id, { candidate, score: 1 - (1 - closeness) * (1 - (found.get(candidate.id)?.score ?? 0)) });
  const best = rankChunks([...found.values()]).slice(0, 2 * limit);
  const passages = await chunkIndex.read(best.map(({ candidate }) => candidate.id));
  const hits = new Map<string, SearchHit>();
  for (const { candidate, score } of best) {
    const passage = passages.get(candidate.id);
    const key = JSON.stringify([passage?.title, passage?.section, passage?.text]);
    if (passage && !hits.has(key)) hits.set(key, { ...passage, score: Number(score.toFixed(3)) });
  }
  return [...hits.values()].slice(0, limit);
}
