import type { Word, WordPart } from 'unbash';
import { SAFE_WORD_MARKER } from '../argument-markers.ts';

const LIST = /^\{[\w./-]*(?:,[\w./-]*)+\}$/;
const RANGE = /^\{\d{1,3}\.\.\d{1,3}\}$/;

/** A plain word with one `{a,b}` or `{1..3}`: the words that bash makes of it, and the one word that sh sees. */
export function expandBraces({ text, value, pos, end, parts = [] }: Word): Word[][] | undefined {
  const [brace, ...others] = parts.filter(({ type }) => type !== 'Literal' && type !== 'Glob');
  if (brace?.type !== 'BraceExpansion' || others.length > 0 || /[[$\\]/.test(text)) return undefined;
  if (!LIST.test(brace.text) && !RANGE.test(brace.text)) return undefined;

  const withItem = (item: string): Word => {
    const literal: WordPart = { type: 'Literal', text: item, value: item, pos, end };
    return { type: 'Word', text, value, pos, end, parts: parts.map((part) => (part === brace ? literal : part)) };
  };
  const items = RANGE.test(brace.text) ? [SAFE_WORD_MARKER, SAFE_WORD_MARKER] : brace.text.slice(1, -1).split(',');
  return [items.map(withItem), [withItem(brace.text)]];
}
