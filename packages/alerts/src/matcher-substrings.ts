import type { LabelMatcher } from './label-matchers.ts';

/** One piece of a pattern: an escape, a class, the start of a group, a repetition, or a character. */
const TOKEN = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\((?:\?:)?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gsu;
const REPETITION = /^(?:[*+?]|\{\d)/;
const LITERAL = /^(?:\\\W|[^\\[.^${])$/u;
/** Flags, named groups, POSIX classes and escapes of several characters. A pattern with one of them is not analysed. */
const UNSUPPORTED = /\(\?[^:]|\[:|\\[^\WdDsSwWbBAz]/;

const shortest = (texts: string[]): number => Math.min(...texts.map(({ length }) => length));

/** Reads alternatives up to the end of the group. The tokens are in reverse, and are taken from the end. */
function readAlternatives(tokens: string[]): string[] {
  const found: string[] = [];
  let best = [''];
  let run = '';
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    if (token === '|') {
      found.push(...best);
      best = [''];
      run = '';
      continue;
    }
    const group = token.startsWith('(') ? readAlternatives(tokens) : undefined;
    const isRepeated = REPETITION.test(tokens.at(-1) ?? '');
    if (isRepeated) tokens.pop();
    run = !group && !isRepeated && LITERAL.test(token) ? run + token.replace(/^\\/, '') : '';
    const texts = group && !isRepeated ? group : [run];
    if (shortest(texts) > shortest(best)) best = texts;
  }
  return [...found, ...best];
}

/**
 * Texts of which every matching value contains at least one, or none if no such texts are known. An index can then
 * find `pod=~"web12-.*"` by `web12-`, without trying the pattern on every alert.
 */
export function listMatcherRequiredSubstrings({ operator, value }: LabelMatcher): string[] {
  if (operator.startsWith('!') || (operator === '=~' && UNSUPPORTED.test(value))) return [];
  const texts = operator === '=' ? [value] : readAlternatives((value.match(TOKEN) ?? []).toReversed());
  return texts.includes('') ? [] : [...new Set(texts)];
}
