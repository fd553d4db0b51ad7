import type { Config } from '@dod/config';
import type { Passage } from '../document.ts';
import { parseRunbookUrl } from '../text/page-urls.ts';
import { normalizeIdentifier, splitIdentifier, stemToken } from '../text/search-terms.ts';
import { REMEDY_HEADING_PATTERN } from '../text/vocabulary.ts';
import type { ChunkCandidate, ChunkIndex, TermCondition } from './chunk-index.ts';
import { MARKER_TERM_PREFIXES } from './index-entries.ts';
import { rankChunks } from './ranking.ts';
import { buildAccessFilter, searchByKeywords } from './search-passages.ts';

export interface RunbookQuery {
  team?: string | null | undefined;
  /** Their `runbook_url` and `alertname` are used. */
  alerts?: { labels: Record<string, string>; annotations: Record<string, string> }[] | undefined;
  /** Such as `oom-killed`, the likeliest first. */
  causes?: string[] | undefined;
  service?: string | undefined;
}

export interface RunbookMatch extends Passage {
  matchedBy: 'url' | 'alert' | 'cause' | 'words';
}

interface Criteria {
  team: string | null;
  urls: string[];
  alerts: string[];
  causes: string[];
  service: string | undefined;
}

const MOST_OF_EACH = 5;
const MOST_CHUNKS = 200;
/** A runbook is cited unasked, so one found only by keywords must contain this share of them. */
const MIN_KEYWORD_SHARE = 0.7;

const firstDistinct = (texts: string[]): string[] =>
  [...new Set(texts)].filter(normalizeIdentifier).slice(0, MOST_OF_EACH);

const toCriteria = ({ team = null, alerts = [], causes = [], service }: RunbookQuery): Criteria => ({
  team,
  urls: firstDistinct(
    alerts.flatMap(({ annotations }) => (annotations.runbook_url || annotations.runbook)?.trim() ?? []),
  ),
  alerts: firstDistinct(alerts.flatMap(({ labels }) => labels.alertname ?? [])),
  causes: firstDistinct(causes.filter((cause) => cause !== 'unknown')),
  service,
});

/** A chunk that holds the term is a match. */
interface Rule {
  term: string;
  among: TermCondition;
  matchedBy: RunbookMatch['matchedBy'];
}

const toRules = (terms: string[], among: TermCondition, matchedBy: Rule['matchedBy']): Rule[] =>
  terms.map((term) => ({ term, among, matchedBy }));
const toNameMarkers = (names: string[]): string[] =>
  firstDistinct(names).flatMap((name) => [
    MARKER_TERM_PREFIXES.documentName(name),
    MARKER_TERM_PREFIXES.sectionName(name),
  ]);
/** Only names of several words count as mentions, because a single word may appear by chance. */
const toMentionTerms = (names: string[]): string[] =>
  names.filter((name) => splitIdentifier(name).length > 1).map(stemToken);

/** Returns the rules in order, the most reliable first. */
function listRules({ urls, alerts, causes }: Criteria, own: TermCondition): Rule[] {
  const inUrls = urls.map(parseRunbookUrl).flatMap(({ page, fragment }) => [page, fragment]);
  return [
    ...toRules(urls.map(MARKER_TERM_PREFIXES.address), MARKER_TERM_PREFIXES.own, 'url'),
    ...toRules(firstDistinct(inUrls).map(MARKER_TERM_PREFIXES.documentName), MARKER_TERM_PREFIXES.own, 'url'),
    ...toRules(toNameMarkers(alerts), own, 'alert'),
    ...toRules(toMentionTerms(alerts), own, 'alert'),
    ...toRules(toNameMarkers(causes), own, 'cause'),
    ...toRules(toMentionTerms(causes), own, 'cause'),
  ];
}

const toSectionMarkers = ({ urls, alerts, causes }: Criteria): string[] =>
  [...firstDistinct(urls.map((url) => parseRunbookUrl(url).fragment)), ...causes, ...alerts].map(
    MARKER_TERM_PREFIXES.sectionName,
  );

/** The section that the address points at, or that names the cause or the alert, or that says what to do. */
function listPreferredTerms(wanted: Criteria): string[] {
  const { causes, service } = wanted;
  return [
    ...(service ? [MARKER_TERM_PREFIXES.service(service), MARKER_TERM_PREFIXES.heading(stemToken(service))] : []),
    ...toSectionMarkers(wanted),
    // One alert has many causes, and often a page for each.
    ...causes.map(MARKER_TERM_PREFIXES.documentName),
    ...causes.flatMap(splitIdentifier).map((word) => MARKER_TERM_PREFIXES.heading(stemToken(word))),
    MARKER_TERM_PREFIXES.remedy,
    ...toMentionTerms(causes),
  ];
}

const parentSection = ({ section }: Passage): string => section.split(' › ').slice(0, -1).join(' › ');

/** Finds the sibling or child section that says what to do, since the person on call already sees the symptoms. */
async function findRemedySection(index: ChunkIndex, id: number, passage: Passage): Promise<Passage | undefined> {
  const isRemedy = { all: [MARKER_TERM_PREFIXES.documentName(passage.title), MARKER_TERM_PREFIXES.remedy] };
  const found = await index.find([isRemedy], [], MOST_CHUNKS);
  const later = found.flatMap((one) => (one.id > id ? one.id : [])).sort((one, other) => one - other);
  const passages = await index.read(later);
  const next = later.map((one) => passages.get(one)).find((one) => one?.documentId === passage.documentId);
  return next && [parentSection(passage), passage.section].includes(parentSection(next)) ? next : undefined;
}

/** The best section of a runbook: the team's own, or else a built-in one. No address is ever fetched. */
export async function matchRunbook(
  index: ChunkIndex,
  config: Config,
  query: RunbookQuery,
): Promise<RunbookMatch | undefined> {
  const wanted = toCriteria(query);
  const { team, alerts, causes, service } = wanted;
  const readable = buildAccessFilter(config, team, config.language);
  const builtIn = [
    ...toRules(toNameMarkers(causes), MARKER_TERM_PREFIXES.kind('built-in'), 'cause'),
    ...toRules(toNameMarkers(alerts), MARKER_TERM_PREFIXES.kind('built-in'), 'alert'),
  ];
  const preferred = listPreferredTerms(wanted);
  const counts = await index.count([
    MARKER_TERM_PREFIXES.own,
    ...preferred,
    ...[...listRules(wanted, MARKER_TERM_PREFIXES.own), ...builtIn].map(({ term }) => term),
  ]);
  const liked = preferred.filter((term) => counts.has(term));
  // Pages that are tagged for other services do not apply.
  const tags = liked.filter((term) => term === MARKER_TERM_PREFIXES.service(service ?? ''));
  const own = service
    ? { all: [MARKER_TERM_PREFIXES.own, { any: [MARKER_TERM_PREFIXES.noService, ...tags] }] }
    : MARKER_TERM_PREFIXES.own;
  const preferenceScore = ({ terms }: ChunkCandidate): number =>
    liked.reduce((sum, term) => 2 * sum + Number(terms.has(term)), 0);

  async function cite(
    candidate: ChunkCandidate | undefined,
    matchedBy: Rule['matchedBy'],
  ): Promise<RunbookMatch | undefined> {
    const passage = candidate && (await index.read([candidate.id])).get(candidate.id);
    if (!passage) return undefined;
    const isChosen =
      REMEDY_HEADING_PATTERN.test(passage.section) || toSectionMarkers(wanted).some((one) => candidate.terms.has(one));
    const remedy =
      isChosen || passage.kind === 'built-in' ? undefined : await findRemedySection(index, candidate.id, passage);
    return { ...(remedy ?? passage), matchedBy };
  }
  async function byRules(all: Rule[]): Promise<RunbookMatch | undefined> {
    for (const { term, among, matchedBy } of all.filter((rule) => counts.has(rule.term))) {
      const conditions = [[], ...liked].map((also) => ({ all: [term, among, readable].concat(also) }));
      const found = await index.find(conditions, liked, MOST_CHUNKS);
      const [best] = found.toSorted((one, other) => preferenceScore(other) - preferenceScore(one) || one.id - other.id);
      if (best) return cite(best, matchedBy);
    }
    return undefined;
  }
  async function byWords(): Promise<RunbookMatch | undefined> {
    const words = alerts.slice(0, 1).flatMap(splitIdentifier).join(' ');
    if (!words) return undefined;
    const found = await searchByKeywords(index, words, { all: [own, readable] }, 1, MIN_KEYWORD_SHARE);
    return cite(rankChunks([...found.values()])[0]?.candidate, 'words');
  }
  if (!counts.has(MARKER_TERM_PREFIXES.own)) return byRules(builtIn);
  return (await byRules(listRules(wanted, own))) ?? (await byWords()) ?? byRules(builtIn);
}
