import type { Document, Kind } from '../document.ts';
import { addressKey } from '../text/addresses.ts';
import { chunksOf } from '../text/chunks.ts';
import { partsOf, plain, termsOf, tokensOf } from '../text/terms.ts';
import { REMEDY_HEADING } from '../text/vocabulary.ts';

/** Marker terms, which are indexed beside the words so that filters and exact matches can use the same index. */
export const MARK = {
  every: '*',
  /** Written for this installation: neither built in nor the story of an incident. */
  own: '*own',
  remedy: '*remedy',
  noService: '#',
  kind: (kind: Kind): string => `*${kind}`,
  space: (space: string): string => `@${space.toLowerCase().slice(0, 200).toWellFormed()}`,
  service: (service: string): string => `#${plain(service)}`,
  address: (address: string): string => `/${addressKey(address)}`,
  documentName: (name: string): string => `=${plain(name)}`,
  sectionName: (name: string): string => `>${plain(name)}`,
  /** The term is in the title or a heading. */
  heading: (term: string): string => `^${term}`,
};

/** A chunk as it is indexed. */
interface Entry {
  section: string;
  text: string;
  length: number;
  terms: Map<string, number>;
}

const identifiersIn = (text: string): string[] => tokensOf(text).filter((token) => partsOf(token).length > 0);

export function* entriesOf({ kind, space, title, text: markdown, urls, names, services }: Document): Generator<Entry> {
  const marks = [
    MARK.every,
    MARK.kind(kind),
    MARK.space(space),
    ...(kind === 'incident' || kind === 'built-in' ? [] : [MARK.own]),
    ...(services.length > 0 ? services.map(MARK.service) : [MARK.noService]),
    ...urls.map(MARK.address),
    ...[title, ...identifiersIn(title), ...names].map(MARK.documentName),
  ];
  const ofDocument = termsOf([title, ...names, ...services].join(' '));
  for (const { headings: all, text } of chunksOf(markdown.trim() ? markdown : title)) {
    const headings = all.filter((heading) => heading !== title);
    const section = headings.join(' › ');
    const [ofSection, body] = [termsOf(section), termsOf(text)];
    const above = new Set([...ofDocument, ...ofSection]);
    const terms = new Map<string, number>();
    for (const term of [...body, ...ofSection, ...above]) terms.set(term, (terms.get(term) ?? 0) + 1);
    // Confluence's anchors start with the page's title.
    const anchors = headings.flatMap((heading) => [heading, title + heading]);
    const codes = section.match(/(?<=[(（, ])[a-z]+(?=[,)）])/g) ?? [];
    for (const mark of [
      ...marks,
      ...Array.from(above, MARK.heading),
      ...[...anchors, ...identifiersIn(section), ...codes].map(MARK.sectionName),
      ...(REMEDY_HEADING.test(section) ? [MARK.remedy] : []),
    ])
      terms.set(mark, 1);
    // The codes in a built-in heading are for matching, and would only clutter a card.
    const shownSection = kind === 'built-in' ? section.replace(/ \(.*\)$/, '') : section;
    yield { section: shownSection, text, length: body.length, terms };
  }
}
