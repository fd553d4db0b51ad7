import type { Document, DocumentKind } from '../document.ts';
import { splitIntoChunks } from '../text/markdown-chunks.ts';
import { hashPageUrl } from '../text/page-urls.ts';
import { extractSearchTerms, normalizeIdentifier, splitIdentifier, tokenize } from '../text/search-terms.ts';
import { REMEDY_HEADING_PATTERN } from '../text/vocabulary.ts';

/** Marker terms, which are indexed beside the words so that filters and exact matches can use the same index. */
export const MARKER_TERM_PREFIXES = {
  every: '*',
  /** Written for this installation: neither built in nor the story of an incident. */
  own: '*own',
  remedy: '*remedy',
  noService: '#',
  kind: (kind: DocumentKind): string => `*${kind}`,
  space: (space: string): string => `@${space.toLowerCase().slice(0, 200).toWellFormed()}`,
  service: (service: string): string => `#${normalizeIdentifier(service)}`,
  address: (address: string): string => `/${hashPageUrl(address)}`,
  documentName: (name: string): string => `=${normalizeIdentifier(name)}`,
  sectionName: (name: string): string => `>${normalizeIdentifier(name)}`,
  /** The term is in the title or a heading. */
  heading: (term: string): string => `^${term}`,
};

/** A chunk as it is indexed. */
interface IndexEntry {
  section: string;
  text: string;
  length: number;
  terms: Map<string, number>;
}

const findIdentifiers = (text: string): string[] => tokenize(text).filter((token) => splitIdentifier(token).length > 0);

export function* buildIndexEntries(document: Document): Generator<IndexEntry> {
  const { kind, space, title, text: markdown, urls, names, services } = document;
  const marks = [
    MARKER_TERM_PREFIXES.every,
    MARKER_TERM_PREFIXES.kind(kind),
    MARKER_TERM_PREFIXES.space(space),
    ...(kind === 'incident' || kind === 'built-in' ? [] : [MARKER_TERM_PREFIXES.own]),
    ...(services.length > 0 ? services.map(MARKER_TERM_PREFIXES.service) : [MARKER_TERM_PREFIXES.noService]),
    ...urls.map(MARKER_TERM_PREFIXES.address),
    ...[title, ...findIdentifiers(title), ...names].map(MARKER_TERM_PREFIXES.documentName),
  ];
  const ofDocument = extractSearchTerms([title, ...names, ...services].join(' '));
  for (const { headings: all, text } of splitIntoChunks(markdown.trim() ? markdown : title)) {
    const headings = all.filter((heading) => heading !== title);
    const section = headings.join(' › ');
    const [ofSection, body] = [extractSearchTerms(section), extractSearchTerms(text)];
    const above = new Set([...ofDocument, ...ofSection]);
    const terms = new Map<string, number>();
    for (const term of [...body, ...ofSection, ...above]) terms.set(term, (terms.get(term) ?? 0) + 1);
    // Confluence's anchors start with the page's title.
    const anchors = headings.flatMap((heading) => [heading, title + heading]);
    const codes = section.match(/(?<=[(（, ])[a-z]+(?=[,)）])/g) ?? [];
    for (const mark of [
      ...marks,
      ...Array.from(above, MARKER_TERM_PREFIXES.heading),
      ...[...anchors, ...findIdentifiers(section), ...codes].map(MARKER_TERM_PREFIXES.sectionName),
      ...(REMEDY_HEADING_PATTERN.test(section) ? [MARKER_TERM_PREFIXES.remedy] : []),
    ])
      terms.set(mark, 1);
    // The codes in a built-in heading are for matching, and would only clutter a card.
    const shownSection = kind === 'built-in' ? section.replace(/ \(.*\)$/, '') : section;
    yield { section: shownSection, text, length: body.length, terms };
  }
}
