// Vectors and queries are written as literals, which no text search configuration touches.
import type { TermCondition } from '../search/chunk-index.ts';

/** Term counts are capped here, because more repeats hardly change a score. */
const MOST_REPEATS = 8;
const POSITIONS = Array.from({ length: MOST_REPEATS + 1 }, (_, times) =>
  Array.from({ length: times }, (_one, index) => index + 1).join(),
);

const quoteTerm = (term: string): string => `'${term.replace(/['\\]/g, '$&$&').replaceAll('\0', '')}'`;

/** A term has as many positions as it has repeats. */
export const toTsvector = (terms: Map<string, number>): string =>
  Array.from(terms, ([term, times]) => `${quoteTerm(term)}:${POSITIONS[Math.min(times, MOST_REPEATS)]}`).join(' ');

export function fromTsvector(literal: string): Map<string, number> {
  const matches = literal.matchAll(/'([^']+)':(\S+)/g);
  return new Map(Array.from(matches, ([, term = '', positions = '']) => [term, positions.split(',').length]));
}

export function toTsquery(condition: TermCondition): string {
  if (typeof condition === 'string') return quoteTerm(condition);
  if ('not' in condition) return `!${toTsquery(condition.not)}`;
  return `(${'all' in condition ? condition.all.map(toTsquery).join('&') : condition.any.map(toTsquery).join('|')})`;
}
