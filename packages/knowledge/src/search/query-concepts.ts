// Splits a query into concepts. A passage may contain a concept in any of several forms, such as synonyms.
import { hasChinese } from '@dod/runtime';
import { isStopWord, splitDottedName, splitIdentifier, stemToken, toBigrams, tokenize } from '../text/search-terms.ts';
import { COMMON_WORDS, DOCUMENTATION_PHRASE_PATTERN, STOP_WORDS, SYNONYM_GROUPS } from '../text/vocabulary.ts';

export interface QueryConcept {
  /** The first form is the one in the query. A passage contains a form when it has all of the form's terms. */
  forms: string[][];
  weight: number;
  /** The weight to use when no passage contains the concept. It is 0 for a word that was only guessed at. */
  weightIfUnknown: number;
}

const MAX_CONCEPTS = 60;
const LONGEST_QUERY = 1000;
/** Such as 502 or E40021. A round number is only an amount. */
const CODE = /^[a-z]*\d{3,}(?<!00)$/i;

function toTerms(phrase: string): string[] {
  if (!hasChinese(phrase)) return phrase.split(' ').map(stemToken);
  const pairs = toBigrams(phrase);
  return pairs.length > 0 ? pairs : [phrase];
}

const synonyms = new Map(
  SYNONYM_GROUPS.flatMap((line) => line.map((phrase) => [toTerms(phrase).join(), line.map(toTerms)] as const)),
);

function toConcept(phrase: string, weight: number, weightIfUnknown = weight): QueryConcept {
  const own = toTerms(phrase);
  const others = (synonyms.get(own.join()) ?? []).filter((form) => form.join() !== own.join());
  return { forms: [own, ...others], weight, weightIfUnknown };
}

const everyday = new Set(COMMON_WORDS.map((word) => toTerms(word).join()));
const isEveryday = (word: string): boolean => everyday.has(toTerms(word).join());
const toWordConcept = (word: string, weight: number): QueryConcept =>
  isEveryday(word) ? toConcept(word, 0.4 * weight, 0) : toConcept(word, weight);

/** The segmenter's dictionary lacks most operations terms, so the words that we know are cut out first. */
const KNOWN_WORDS = new RegExp(
  `(${[...SYNONYM_GROUPS.flat(), ...STOP_WORDS, ...COMMON_WORDS]
    .filter((word) => word.length > 1 && hasChinese(word))
    .sort((one, other) => other.length - one.length)
    .join('|')})`,
);
let segmenter: Intl.Segmenter | undefined;

function parseChinese(run: string): QueryConcept[] {
  const split = (segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' }));
  const words = run
    .split(KNOWN_WORDS)
    .flatMap((piece, index) => (index % 2 ? [piece] : Array.from(split.segment(piece), ({ segment }) => segment)));
  return words.flatMap((word, index) => {
    const before = words[index - 1];
    const isJoined = before && !(isStopWord(before) && isStopWord(word));
    // Two characters that the segmenter parted may well be one word.
    const isLikely = word.length === 1 && before?.length === 1;
    const bridge = isJoined && (isLikely || !(isStopWord(before) || isStopWord(word)));
    return [
      ...(isStopWord(word) ? [] : [toWordConcept(word, word.length > 1 ? 1 : 0.4)]),
      // The segmenter may also have joined two words, one of which has synonyms.
      ...(KNOWN_WORDS.test(word) ? [] : Array.from(word).filter((one) => synonyms.has(one))).map((one) =>
        toConcept(one, 0.4, 0),
      ),
      ...(bridge ? [toConcept(`${Array.from(before).at(-1)}${Array.from(word)[0]}`, isLikely ? 0.7 : 0.3, 0)] : []),
    ];
  });
}

function parseToken(token: string, before: string | undefined): QueryConcept[] {
  const parts = splitIdentifier(token);
  if (parts.length > 0)
    return [
      ...[token, ...splitDottedName(token)].map((name) => toConcept(name, 2, 0.5)),
      ...parts.map((part) => toConcept(part, 1.5 / (parts.length + 1))),
    ];
  if (CODE.test(token)) return [toConcept(token, 2, 0.5)];
  if (isStopWord(token)) return [];
  // "roll back" may be written "rollback".
  const joined = before && !hasChinese(before) && !isStopWord(before) ? [toConcept(before + token, 0.7, 0)] : [];
  return [toWordConcept(token, 1), ...joined];
}

function parseText(text: string): QueryConcept[] {
  const tokens = tokenize(text);
  return tokens.flatMap((token, index) =>
    hasChinese(token) ? parseChinese(token) : parseToken(token, tokens[index - 1]),
  );
}

export function extractConcepts(query: string): QueryConcept[] {
  const text = query.slice(0, LONGEST_QUERY).toWellFormed();
  const concepts = parseText(text.replace(DOCUMENTATION_PHRASE_PATTERN, ' '));
  const distinct = new Map<string, QueryConcept>();
  for (const concept of concepts.length > 0 ? concepts : parseText(text)) {
    const key = concept.forms[0]?.join();
    if (key && concept.weight > (distinct.get(key)?.weight ?? 0)) distinct.set(key, concept);
  }
  return [...distinct.values()].slice(0, MAX_CONCEPTS);
}
