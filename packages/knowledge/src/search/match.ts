import type { Config } from '@dod/config';
import type { Passage } from '../document.ts';
import { namesIn } from '../text/addresses.ts';
import { partsOf, plain, termOf } from '../text/terms.ts';
import { REMEDY_HEADING } from '../text/vocabulary.ts';
import type { Candidate, Catalog, Condition } from './catalog.ts';
import { MARK } from './entries.ts';
import { ranked } from './ranking.ts';
import { readableBy, searchWords } from './search.ts';

export interface RunbookClues {
  team?: string | null | undefined;
  /** Their `runbook_url` and `alertname` are used. */
  alerts?: { labels: Record<string, string>; annotations: Record<string, string> }[] | undefined;
  /** Such as `oom-killed`, the likeliest first. */
  causes?: string[] | undefined;
  service?: string | undefined;
}

export interface Match extends Passage {
  matchedBy: 'url' | 'alert' | 'cause' | 'words';
}

interface Wanted {
  team: string | null;
  urls: string[];
  alerts: string[];
  causes: string[];
  service: string | undefined;
}

const MOST_OF_EACH = 5;
const MOST_CHUNKS = 200;
/** A runbook is cited unasked, so one found only by keywords must contain this share of them. */
const SURE_SHARE = 0.7;

const few = (texts: string[]): string[] => [...new Set(texts)].filter(plain).slice(0, MOST_OF_EACH);

const wantedBy = ({ team = null, alerts = [], causes = [], service }: RunbookClues): Wanted => ({
  team,
  urls: few(alerts.flatMap(({ annotations }) => (annotations.runbook_url || annotations.runbook)?.trim() ?? [])),
  alerts: few(alerts.flatMap(({ labels }) => labels.alertname ?? [])),
  causes: few(causes.filter((cause) => cause !== 'unknown')),
  service,
});

/** A chunk that holds the term is a match. */
interface Rule {
  term: string;
  among: Condition;
  matchedBy: Match['matchedBy'];
}

const rules = (terms: string[], among: Condition, matchedBy: Rule['matchedBy']): Rule[] =>
  terms.map((term) => ({ term, among, matchedBy }));
const named = (names: string[]): string[] =>
  few(names).flatMap((name) => [MARK.documentName(name), MARK.sectionName(name)]);
/** Only names of several words count as mentions, because a single word may appear by chance. */
const mentioned = (names: string[]): string[] => names.filter((name) => partsOf(name).length > 1).map(termOf);

/** Returns the rules in order, the most reliable first. */
function rulesFor({ urls, alerts, causes }: Wanted, own: Condition): Rule[] {
  const inUrls = urls.map(namesIn).flatMap(({ page, fragment }) => [page, fragment]);
  return [
    ...rules(urls.map(MARK.address), MARK.own, 'url'),
    ...rules(few(inUrls).map(MARK.documentName), MARK.own, 'url'),
    ...rules(named(alerts), own, 'alert'),
    ...rules(mentioned(alerts), own, 'alert'),
    ...rules(named(causes), own, 'cause'),
    ...rules(mentioned(causes), own, 'cause'),
  ];
}

const sectionsNamed = ({ urls, alerts, causes }: Wanted): string[] =>
  [...few(urls.map((url) => namesIn(url).fragment)), ...causes, ...alerts].map(MARK.sectionName);

/** The section that the address points at, or that names the cause or the alert, or that says what to do. */
function preferences(wanted: Wanted): string[] {
  const { causes, service } = wanted;
  return [
    ...(service ? [MARK.service(service), MARK.heading(termOf(service))] : []),
    ...sectionsNamed(wanted),
    // One alert has many causes, and often a page for each.
    ...causes.map(MARK.documentName),
    ...causes.flatMap(partsOf).map((word) => MARK.heading(termOf(word))),
    MARK.remedy,
    ...mentioned(causes),
  ];
}

const parentOf = ({ section }: Passage): string => section.split(' › ').slice(0, -1).join(' › ');

/** Finds the sibling or child section that says what to do, since the person on call already sees the symptoms. */
async function remedyFor(catalog: Catalog, id: number, passage: Passage): Promise<Passage | undefined> {
  const found = await catalog.find([{ all: [MARK.documentName(passage.title), MARK.remedy] }], [], MOST_CHUNKS);
  const later = found.flatMap((one) => (one.id > id ? one.id : [])).sort((one, other) => one - other);
  const passages = await catalog.read(later);
  const next = later.map((one) => passages.get(one)).find((one) => one?.documentId === passage.documentId);
  return next && [parentOf(passage), passage.section].includes(parentOf(next)) ? next : undefined;
}

/** The best section of a runbook: the team's own, or else a built-in one. No address is ever fetched. */
export async function matchRunbook(catalog: Catalog, config: Config, clues: RunbookClues): Promise<Match | undefined> {
  const wanted = wantedBy(clues);
  const { team, alerts, causes, service } = wanted;
  const readable = readableBy(config, team, config.language);
  const builtIn = [
    ...rules(named(causes), MARK.kind('built-in'), 'cause'),
    ...rules(named(alerts), MARK.kind('built-in'), 'alert'),
  ];
  const preferred = preferences(wanted);
  const counts = await catalog.count([
    MARK.own,
    ...preferred,
    ...[...rulesFor(wanted, MARK.own), ...builtIn].map(({ term }) => term),
  ]);
  const liked = preferred.filter((term) => counts.has(term));
  // Pages that are tagged for other services do not apply.
  const tags = liked.filter((term) => term === MARK.service(service ?? ''));
  const own = service ? { all: [MARK.own, { any: [MARK.noService, ...tags] }] } : MARK.own;
  const merit = ({ terms }: Candidate): number => liked.reduce((sum, term) => 2 * sum + Number(terms.has(term)), 0);

  async function cite(candidate: Candidate | undefined, matchedBy: Rule['matchedBy']): Promise<Match | undefined> {
    const passage = candidate && (await catalog.read([candidate.id])).get(candidate.id);
    if (!passage) return undefined;
    const isChosen =
      REMEDY_HEADING.test(passage.section) || sectionsNamed(wanted).some((one) => candidate.terms.has(one));
    const remedy =
      isChosen || passage.kind === 'built-in' ? undefined : await remedyFor(catalog, candidate.id, passage);
    return { ...(remedy ?? passage), matchedBy };
  }
  async function byRules(all: Rule[]): Promise<Match | undefined> {
    for (const { term, among, matchedBy } of all.filter((rule) => counts.has(rule.term))) {
      const conditions = [[], ...liked].map((also) => ({ all: [term, among, readable].concat(also) }));
      const found = await catalog.find(conditions, liked, MOST_CHUNKS);
      const [best] = found.toSorted((one, other) => merit(other) - merit(one) || one.id - other.id);
      if (best) return cite(best, matchedBy);
    }
    return undefined;
  }
  async function byWords(): Promise<Match | undefined> {
    const words = alerts.slice(0, 1).flatMap(partsOf).join(' ');
    if (!words) return undefined;
    const found = await searchWords(catalog, words, { all: [own, readable] }, 1, SURE_SHARE);
    return cite(ranked([...found.values()])[0]?.candidate, 'words');
  }
  if (!counts.has(MARK.own)) return byRules(builtIn);
  return (await byRules(rulesFor(wanted, own))) ?? (await byWords()) ?? byRules(builtIn);
}
