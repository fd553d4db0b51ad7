import type { Config } from '@dod/config';
import { hasChinese, LANGUAGES, type Language } from '@dod/runtime';
import type { Hit } from '../document.ts';
import { builtInSpace, spacesOf } from '../spaces.ts';
import { termOf } from '../text/terms.ts';
import type { Catalog, Condition } from './catalog.ts';
import { MARK } from './entries.ts';
import { ideasOf } from './ideas.ts';
import { netsOf, ranked, type Scored, scoreOf, termsAskedAbout, weigh } from './ranking.ts';

export interface Search {
  query: string;
  /** Only the spaces that this team may read. */
  team?: string | null | undefined;
  /** Only what is tagged with this service, or is tagged with none and names it. */
  service?: string | undefined;
  space?: string | undefined;
  /** Default: 5. */
  limit?: number | undefined;
}

/** How much of a question a passage must hold. */
const MATCHING_SHARE = 0.3;
const MOST_IN_A_NET = 250;
/** With this many candidates, the search does not try a looser condition. */
const ENOUGH = 30;

/** What a team may read, with the built-in runbooks in one language. */
export function readableBy(config: Config, team: Search['team'], language: Language): Condition {
  const spaces = spacesOf(config, team);
  if (spaces) return { any: [...spaces, builtInSpace(language)].map(MARK.space) };
  return { not: { any: LANGUAGES.filter((one) => one !== language).map((one) => MARK.space(builtInSpace(one))) } };
}

function filterOf(config: Config, { query, team, service, space }: Search): Condition {
  const all = [readableBy(config, team, hasChinese(query) ? 'zh-CN' : config.language)];
  if (space) all.push(MARK.space(space));
  if (service) all.push({ any: [MARK.service(service), { all: [MARK.noService, termOf(service) || MARK.every] }] });
  return { all };
}

export async function searchWords(
  catalog: Catalog,
  query: string,
  filter: Condition,
  limit: number,
  share = MATCHING_SHARE,
): Promise<Map<number, Scored>> {
  const ideas = ideasOf(query);
  const weighed = weigh(ideas, await catalog.count([MARK.every, ...ideas.flatMap(({ forms }) => forms.flat())]), share);
  const found = new Map<number, Scored>();
  for (const nets of netsOf(weighed)) {
    const conditions = nets.map((net) => ({ all: [net, filter] }));
    for (const candidate of await catalog.find(conditions, termsAskedAbout(weighed), MOST_IN_A_NET))
      found.set(candidate.id, { candidate, score: scoreOf(candidate, weighed) });
    // Count distinct titles too, so that one page or one recurring incident cannot end the search.
    const titles = new Set(Array.from(found.values(), ({ candidate }) => candidate.title));
    if (found.size >= Math.max(ENOUGH, limit) && titles.size >= limit) break;
  }
  return found;
}

/** Returns the best passages first, and nothing if none is relevant. */
export async function search(catalog: Catalog, config: Config, wanted: Search): Promise<Hit[]> {
  const { query, limit = 5 } = wanted;
  const filter = filterOf(config, wanted);
  const [found, near = []] = await Promise.all([
    searchWords(catalog, query, filter, limit),
    catalog.nearest?.(query, filter),
  ]);
  // Either a keyword score or a vector score is enough, and both are better. Rank fusion could not say "no match".
  for (const { closeness, ...candidate } of near)
    found.set(candidate.id, { candidate, score: 1 - (1 - closeness) * (1 - (found.get(candidate.id)?.score ?? 0)) });
  const best = ranked([...found.values()]).slice(0, 2 * limit);
  const passages = await catalog.read(best.map(({ candidate }) => candidate.id));
  const hits = new Map<string, Hit>();
  for (const { candidate, score } of best) {
    const passage = passages.get(candidate.id);
    const key = JSON.stringify([passage?.title, passage?.section, passage?.text]);
    if (passage && !hits.has(key)) hits.set(key, { ...passage, score: Number(score.toFixed(3)) });
  }
  return [...hits.values()].slice(0, limit);
}
