// Finding a skill file's phrases in a sentence, in languages with and without spaces.

/** The source of a pattern for any of the phrases, the longest first. Spaces, `-` and `_` inside one never matter. */
export function buildPhraseRegExpSource(phrases: string[]): string {
  const sources = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => {
      const body = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/[ _-]+/g, '[ _-]?');
      return `${/^\w/.test(phrase) ? String.raw`(?<![\w./\\-])` : ''}${body}${/\w$/.test(phrase) ? String.raw`(?![\w/\\-]|\.\w)` : ''}`;
    });
  return `(?:${sources.join('|') || '(?!)'})`;
}

export const buildPhraseRegExp = (phrases: string[]): RegExp => new RegExp(buildPhraseRegExpSource(phrases), 'iu');

/** Replaces text that was removed, so that the words on either side are not read as one phrase. */
export const REMOVED_TEXT_MARKER = ' ; ';

/** One line, with its letter case kept, and without the brackets that Slack puts around an address. */
export function normaliseRunMessage(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[‘’]/g, "'")
    .replace(/[“”`]/g, '"')
    .replace(/<(https?:[^\s|<>]+)(?:\|[^<>]*)?>/g, '$1')
    .replace(/[\n。、]/g, ', ')
    .replace(/[\s\p{Cf}]+/gu, ' ')
    .replace(/^[ ,]+|[ ,.!]+$/g, '');
}
