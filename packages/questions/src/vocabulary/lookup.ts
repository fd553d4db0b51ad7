// Finds the concept of a phrase, and the known word that a misspelt or inflected one stands for.
import { distance } from 'fastest-levenshtein';
import { CHINESE_WORDS } from './chinese.ts';
import type { Concept } from './concept.ts';
import { ENGLISH_WORDS } from './english.ts';

const listEntries = (words: Record<Concept, string>): [string, Concept][] =>
  Object.entries(words).flatMap(([concept, phrases]) =>
    (phrases.match(/\S+/g) ?? []).map((phrase): [string, Concept] => [phrase, concept as Concept]),
  );

const ENGLISH_ENTRIES = listEntries(ENGLISH_WORDS);
/** Keys have no separators, so "on call", "on-call" and "oncall" are one entry. */
const CONCEPTS = new Map(
  [...ENGLISH_ENTRIES, ...listEntries(CHINESE_WORDS)].map(([phrase, concept]) => [phrase.replaceAll('_', ''), concept]),
);

export const findConcept = (phrase: string): Concept | undefined => CONCEPTS.get(phrase.replaceAll('-', ''));

/** Words that carry meaning come first, so "wrok" is not lost as a filler. A guess never adds a negation. */
const SPELLINGS = ENGLISH_ENTRIES.filter(([phrase, concept]) => concept !== 'not' && !phrase.includes('_'))
  .sort(([, one], [, other]) => Number(one === 'filler') - Number(other === 'filler'))
  .map(([word]) => word);

const KEY_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const ENDING = /(?:s|es|ed|d|ing|ly)$/;
const LONG_WORD = 8;

/** Whether one letter is easily typed for the other: both are vowels, or their keys touch. */
function areLettersConfusable(one: string, other: string): boolean {
  if (/^[aeiouy]{2}$/.test(one + other)) return true;
  const [first, second] = [one, other].map((letter) => {
    const row = KEY_ROWS.findIndex((keys) => keys.includes(letter));
    return { row, column: (KEY_ROWS[row]?.indexOf(letter) ?? Number.NaN) + row / 2 };
  });
  return Boolean(
    first && second && Math.abs(first.row - second.row) <= 1 && Math.abs(first.column - second.column) <= 1,
  );
}

/** The shorter a word, the likelier that a near one is another real word, so the fewer slips are allowed. */
export function isTypoOf(typed: string, word: string): boolean {
  if (typed.length < 3 || typed === word || Math.abs(typed.length - word.length) > 2) return false;
  let at = 0;
  while (typed[at] === word[at]) at++;
  const [wrong = '', right = ''] = [typed[at], word[at]];
  if (wrong === word[at + 1] && right === typed[at + 1] && typed.slice(at + 2) === word.slice(at + 2)) return true;
  if (at === 0) return false;
  if (typed.slice(at) === word.slice(at + 1)) return typed.length > 3 || /[aeiou]/.test(right);
  if (typed.slice(at + 1) === word.slice(at)) return typed.length > 5 || wrong === typed[at - 1];
  if (typed.slice(at + 1) === word.slice(at + 1) && typed.length > 4 && areLettersConfusable(wrong, right)) return true;
  return typed.length >= LONG_WORD && word.length >= LONG_WORD && at > 1 && distance(typed, word) <= 2;
}

/** The word of the vocabulary that an unknown word is a form or a misspelling of. */
export function correctSpelling(typed: string): string | undefined {
  if (!/^[a-z]+$/.test(typed)) return undefined;
  const plain = [typed.replace(/(.)\1{2,}/g, '$1'), typed.replace(/(.)\1+$/, '$1')].find((one) => CONCEPTS.has(one));
  const stem = typed.replace(ENDING, '');
  const base = stem.length > 2 ? [stem, `${stem}e`].find((one) => CONCEPTS.has(one)) : undefined;
  const near = SPELLINGS.filter((word) => isTypoOf(typed, word));
  return plain ?? base ?? near.find((word) => word[0] === typed[0]) ?? near[0];
}
