import { stripVTControlCharacters } from 'node:util';

/** Control characters, and those that reorder or break a line. */
export const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const replaceControlCharacters = (value: string, replace: (character: string) => string): string =>
  stripVTControlCharacters(value).replace(CONTROL_CHARACTERS, replace);

/** Drops terminal escapes and control characters from text of several lines. Tabs and newlines stay. */
export const removeControlCharacters = (value: string): string =>
  replaceControlCharacters(value, (character) => ('\n\t'.includes(character) ? character : ''));

/** Makes outside text one line that cannot move the cursor. A line break becomes a space, and other controls a mark. */
export const toPrintableLine = (value: string): string =>
  replaceControlCharacters(value, (character) => (/\s/.test(character) ? ' ' : '\ufffd'));
