import { stripVTControlCharacters } from 'node:util';

/** Drops terminal escapes, control characters other than tab and newline, and those that reorder or break a line. */
export const removeControlCharacters = (value: string): string =>
  stripVTControlCharacters(value).replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '');
