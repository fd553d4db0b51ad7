// Text becomes terms here and not in Postgres, whose parser knows neither Chinese nor identifiers.
import { hasChinese } from '@dod/runtime';
import { stemmer } from 'stemmer';
import { FILLERS } from './vocabulary.ts';

const LONGEST_TERM = 100;
const HAN_RUN = /\p{Script=Han}+/gu;
const TOKEN = /[\p{L}\p{N}\p{M}]+(?:[_.-]+[\p{L}\p{N}\p{M}]+)*/gu;
const JOINT = /[_.-]+|(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll}{2})/u;

/** Words, identifiers and runs of Chinese, as they were written. */
export const tokensOf = (text: string): string[] =>
  text.normalize('NFKC').replaceAll('\\_', '_').replace(HAN_RUN, ' $& ').match(TOKEN) ?? [];

/** `KubePodCrashLooping`, `kube-pod-crash-looping` and "Kube pod crash looping" are one name. */
export const plain = (name: string): string =>
  name
    .slice(0, 2 * LONGEST_TERM)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .slice(0, LONGEST_TERM)
    .toWellFormed();

/** The replacement makes "rebalancing" and "rebalance" share a stem, which the stemmer alone does not. */
export const termOf = (token: string): string => stemmer(plain(token).replace(/(?<=[ae]nc)(?:ing|ed)$/, 'e'));

export const isFiller = (word: string): boolean => FILLERS.has(word.toLowerCase());

/** The words that an identifier is made of. A simple word has none. */
export function partsOf(token: string): string[] {
  const parts = token.split(JOINT);
  return parts.length > 1 ? parts.filter((part) => !isFiller(part)) : [];
}

/** The identifiers in a dotted name, such as the class in `java.net.SocketTimeoutException`. */
export const qualifiedIn = (token: string): string[] =>
  token.includes('.') ? token.split('.').filter((piece) => JOINT.test(piece)) : [];

export function pairsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.slice(1).map((second, index) => characters[index] + second);
}

function termsOfToken(token: string): string[] {
  // Every character and every pair: no dictionary can then split a word wrongly.
  if (hasChinese(token)) return [...Array.from(token).filter((one) => !isFiller(one)), ...pairsOf(token)];
  if (isFiller(token)) return [];
  return [token, ...qualifiedIn(token), ...partsOf(token)].map(termOf).filter(Boolean);
}

/** Returns the terms with their repeats. An identifier yields itself and its parts. */
export const termsOf = (text: string): string[] => tokensOf(text).flatMap(termsOfToken);
