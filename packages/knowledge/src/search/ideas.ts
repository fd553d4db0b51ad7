// Splits a query into concepts. A passage may contain a concept in any of several forms, such as synonyms.
import { hasChinese } from '@dod/runtime';
import { isFiller, pairsOf, partsOf, qualifiedIn, termOf, tokensOf } from '../text/terms.ts';
import { ABOUT_DOCUMENTS, EVERYDAY, FILLERS, SYNONYMS } from '../text/vocabulary.ts';

export interface Idea {
  /** The first form is the one in the query. A passage contains a form when it has all of the form's terms. */
  forms: string[][];
  weight: number;
  /** The weight to use when no passage contains the concept. It is 0 for a word that was only guessed at. */
  weightIfUnknown: number;
}

const MOST_IDEAS = 60;
const LONGEST_QUERY = 1000;
/** Such as 502 or E40021. A round number is only an amount. */
const CODE = /^[a-z]*\d{3,}(?<!00)$/i;

function formOf(phrase: string): string[] {
  if (!hasChinese(phrase)) return phrase.split(' ').map(termOf);
  const pairs = pairsOf(phrase);
  return pairs.length > 0 ? pairs : [phrase];
}

const synonyms = new Map(
  SYNONYMS.flatMap((line) => line.map((phrase) => [formOf(phrase).join(), line.map(formOf)] as const)),
);

function ideaOf(phrase: string, weight: number, weightIfUnknown = weight): Idea {
  const own = formOf(phrase);
  const others = (synonyms.get(own.join()) ?? []).filter((form) => form.join() !== own.join());
  return { forms: [own, ...others], weight, weightIfUnknown };
}

const everyday = new Set(EVERYDAY.map((word) => formOf(word).join()));
const isEveryday = (word: string): boolean => everyday.has(formOf(word).join());
const wordIdea = (word: string, weight: number): Idea =>
  isEveryday(word) ? ideaOf(word, 0.4 * weight, 0) : ideaOf(word, weight);

/** The segmenter's dictionary lacks most operations terms, so the words that we know are cut out first. */
const KNOWN_WORDS = new RegExp(
  `(${[...SYNONYMS.flat(), ...FILLERS, ...EVERYDAY]
    .filter((word) => word.length > 1 && hasChinese(word))
    .sort((one, other) => other.length - one.length)
    .join('|')})`,
);
let segmenter: Intl.Segmenter | undefined;

function chineseIdeas(run: string): Idea[] {
  const split = (segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' }));
  const words = run
    .split(KNOWN_WORDS)
    .flatMap((piece, index) => (index % 2 ? [piece] : Array.from(split.segment(piece), ({ segment }) => segment)));
  return words.flatMap((word, index) => {
    const before = words[index - 1];
    const isJoined = before && !(isFiller(before) && isFiller(word));
    // Two characters that the segmenter parted may well be one word.
    const isLikely = word.length === 1 && before?.length === 1;
    const bridge = isJoined && (isLikely || !(isFiller(before) || isFiller(word)));
    return [
      ...(isFiller(word) ? [] : [wordIdea(word, word.length > 1 ? 1 : 0.4)]),
      // The segmenter may also have joined two words, one of which has synonyms.
      ...(KNOWN_WORDS.test(word) ? [] : Array.from(word).filter((one) => synonyms.has(one))).map((one) =>
        ideaOf(one, 0.4, 0),
      ),
      ...(bridge ? [ideaOf(`${Array.from(before).at(-1)}${Array.from(word)[0]}`, isLikely ? 0.7 : 0.3, 0)] : []),
    ];
  });
}

function wordIdeas(token: string, before: string | undefined): Idea[] {
  const parts = partsOf(token);
  if (parts.length > 0)
    return [
      ...[token, ...qualifiedIn(token)].map((name) => ideaOf(name, 2, 0.5)),
      ...parts.map((part) => ideaOf(part, 1.5 / (parts.length + 1))),
    ];
  if (CODE.test(token)) return [ideaOf(token, 2, 0.5)];
  if (isFiller(token)) return [];
  // "roll back" may be written "rollback".
  const joined = before && !hasChinese(before) && !isFiller(before) ? [ideaOf(before + token, 0.7, 0)] : [];
  return [wordIdea(token, 1), ...joined];
}

function ideasIn(text: string): Idea[] {
  const tokens = tokensOf(text);
  return tokens.flatMap((token, index) =>
    hasChinese(token) ? chineseIdeas(token) : wordIdeas(token, tokens[index - 1]),
  );
}

export function ideasOf(query: string): Idea[] {
  const text = query.slice(0, LONGEST_QUERY).toWellFormed();
  const ideas = ideasIn(text.replace(ABOUT_DOCUMENTS, ' '));
  const distinct = new Map<string, Idea>();
  for (const idea of ideas.length > 0 ? ideas : ideasIn(text)) {
    const key = idea.forms[0]?.join();
    if (key && idea.weight > (distinct.get(key)?.weight ?? 0)) distinct.set(key, idea);
  }
  return [...distinct.values()].slice(0, MOST_IDEAS);
}
