import type { Config } from '@dod/config';
import type { Passage } from '../document.ts';
import { namesIn } from '../text/addresses.ts';
import { partsOf, plain, termOf } from '../text/terms.ts';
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
/** Nobody asked, so a page that is found by its words alone must hold most of them. */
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

/** The surest first. */
function rulesFor({ urls, alerts, causes }: Wanted, own: Condition): Rule[] {
  const inUrls = urls.map(namesIn).flatMap(({ page, fragment }) => [page, fragment]);
  return [
    ...rules(urls.map(MARK.address), MARK.own, 'url'),
    ...rules(few(inUrls).map(MARK.documentName), MARK.own, 'url'),
    ...rules(named(alerts), own, 'alert'),
    ...rules(alerts.filter((name) => partsOf(name).length > 1).map(termOf), own, 'alert'),
    ...rules(named(causes), own, 'cause'),
  ];
}

/** The section that the address points at, or that names the cause or the alert, or that says what to do. */
function preferences({ urls, alerts, causes, service }: Wanted): string[] {
  return [
    ...(service ? [MARK.service(service), MARK.heading(termOf(service))] : []),
    ...few(urls.map((url) => namesIn(url).fragment)).map(MARK.sectionName),
    ...[...causes, ...alerts].map(MARK.sectionName),
    MARK.remedy,
  ];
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
    return passage && { ...passage, matchedBy };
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
  return (
    (counts.has(MARK.own) ? ((await byRules(rulesFor(wanted, own))) ?? (await byWords())) : undefined) ??
    byRules(builtIn)
  );
}
