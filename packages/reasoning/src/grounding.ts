// Checks that the quotes and names in a model's answer appear in stored observations.
import { type EvidenceQuote, MAX_QUOTE_LENGTH, truncateText, type UnverifiedQuote } from '@dod/observations';
import type { StoredObservation } from '@dod/tools';

export interface QuotableObservation extends StoredObservation {
  /** What the model itself put into the call. A query or a command can be made to echo it, which proves nothing. */
  asked?: string | undefined;
}

/** The letters and digits that a quote needs besides names and generic words. A Chinese character counts twice. */
const MIN_QUOTE_LENGTH = 8;
const GENERIC_WORDS = new Set(
  `the and for with from this that not true false none null error errors failed failure warning warn info debug level
  status state reason message name namespace kind metadata spec labels annotations events conditions pod pods container
  containers deployment service node running ready normal type alertname severity critical firing`.split(/\s+/),
);

const escapeRegExp = (words: string): string => words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const splitWords = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\d{4}-\d\d-\d\d[t ][\d:.]+z?/g, '')
    .match(/[\p{L}\p{N}-]+/gu) ?? [];

function isTrivial(quote: string, names: string[]): boolean {
  const isName = (word: string): boolean => names.some((name) => word === name || word.startsWith(`${name}-`));
  const rest = splitWords(quote).filter((word) => !GENERIC_WORDS.has(word) && !isName(word));
  const characters = rest.join('').replaceAll('-', '');
  return characters.replace(/\p{Script=Han}/gu, '..').length < MIN_QUOTE_LENGTH;
}

/**
 * The quote as an observation has it, with the observation that really holds it. Undefined when it is invented, or so
 * trivial that it proves nothing. `subject` names what the claim is about, which alone says nothing of it.
 */
export function verifyQuote(
  claimed: EvidenceQuote,
  observed: QuotableObservation[],
  subject = '',
): UnverifiedQuote | undefined {
  const quote = truncateText(claimed.quote.trim(), MAX_QUOTE_LENGTH).trim();
  // A model folds runs of white space, and nothing else about a quote may differ.
  const pattern = new RegExp(quote.split(/\s+/).map(escapeRegExp).join('\\s+'));
  const isNamed = ({ id, source }: QuotableObservation): number => Number([id, source].includes(claimed.source));
  for (const { source, raw, summary, failed, asked = '' } of observed.toSorted((a, b) => isNamed(b) - isNamed(a))) {
    if (failed || isTrivial(quote, splitWords(`${subject} ${asked}`))) continue;
    for (const text of [raw, summary]) {
      const words = pattern.exec(text)?.[0];
      if (words) return { observation: { source, text: () => text }, words };
    }
  }
  return undefined;
}

/** Whether a tool or an alert, unprompted, gave this name as a whole word or as the start of a pod's name. */
export function isNameObserved(name: string, observed: QuotableObservation[]): boolean {
  if (name === '') return false;
  const pattern = new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?!\\w)`);
  return observed.some(
    ({ source, raw, failed, asked = '' }) => !failed && pattern.test(`${source} ${raw}`) && !pattern.test(asked),
  );
}
