// Text becomes terms here and not in Postgres, whose parser knows neither Chinese nor identifiers.
import { hasChinese } from '@dod/runtime';
import { stemmer } from 'stemmer';
import { STOP_WORDS } from './vocabulary.ts';

const LONGEST_TERM = 100;
const HAN_RUN = /\p{Script=Han}+/gu;
const TOKEN = /[\p{L}\p{N}\p{M}]+(?:[_.-]+[\p{L}\p{N}\p{M}]+)*/gu;
const WORD_BOUNDARY = /[_.-]+|(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll}{2})/u;

/** Words, identifiers and runs of Chinese, as they were written. */
export const tokenize = (text: string): string[] =>
  text.normalize('NFKC').replaceAll('\\_', '_').replace(HAN_RUN, ' $& ').match(TOKEN) ?? [];

/** `KubePodCrashLooping`, `kube-pod-crash-looping` and "Kube pod crash looping" are one name. */
export const normalizeIdentifier = (name: string): string =>
  name
    .slice(0, 2 * LONGEST_TERM)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .slice(0, LONGEST_TERM)
    .toWellFormed();

/** The replacement makes "rebalancing" and "rebalance" share a stem, which the stemmer alone does not. */
export const stemToken = (token: string): string =>
  stemmer(normalizeIdentifier(token).replace(/(?<=[ae]nc)(?:ing|ed)$/, 'e'));

export const isStopWord = (word: string): boolean => STOP_WORDS.has(word.toLowerCase());

/** The words that an identifier is made of. A simple word has none. */
export function splitIdentifier(token: string): string[] {
  const parts = token.split(WORD_BOUNDARY);
  return parts.length > 1 ? parts.filter((part) => !isStopWord(part)) : [];
}

/** The identifiers in a dotted name, such as the class in `java.net.SocketTimeoutException`. */
export const splitDottedName = (token: string): string[] =>
  token.includes('.') ? token.split('.').filter((piece) => WORD_BOUNDARY.test(piece)) : [];

export function toBigrams(run: string): string[] {
  const characters = Array.from(run);
  return characters.slice(1).map((second, index) => characters[index] + second);
}

function termsOfToken(token: string): string[] {
  // Every character and every pair: no dictionary can then split a word wrongly.
  if (hasChinese(token)) return [...Array.from(token).filter((one) => !isStopWord(one)), ...toBigrams(token)];
  if (isStopWord(token)) return [];
  return [token, ...splitDottedName(token), ...splitIdentifier(token)].map(stemToken).filter(Boolean);
}

/** Returns the terms with their repeats. An identifier yields itself and its parts. */
export const extractSearchTerms = (text: string): string[] => tokenize(text).flatMap(termsOfToken);
