// An argument is a string, in which these control characters stand for what is known only when the command runs.
// A command that holds a control character of its own is denied before it is parsed, so none can be forged.

/** Any text, and any number of words. */
export const UNKNOWN_TEXT_MARKER = '\u0001';
/** An unquoted `*`. */
export const STAR_MARKER = '\u0002';
/** An unquoted `?` or `[...]`. */
export const ANY_CHAR_MARKER = '\u0003';
/** Any path below the folder before it, as find gives them. */
export const SUBPATH_MARKER = '\u0004';
/** A number or a name that the system gives, such as a process id. It is never an option, and holds no slash. */
export const SAFE_WORD_MARKER = '\u0005';

const DISPLAY_TEXT = new Map([
  [UNKNOWN_TEXT_MARKER, '…'],
  [STAR_MARKER, '*'],
  [ANY_CHAR_MARKER, '?'],
  [SUBPATH_MARKER, '**'],
  [SAFE_WORD_MARKER, 'N'],
]);

export const hasUnknownTextMarker = (text: string): boolean => text.includes(UNKNOWN_TEXT_MARKER);
export const hasWildcard = (text: string): boolean =>
  [STAR_MARKER, ANY_CHAR_MARKER, SUBPATH_MARKER].some((mark) => text.includes(mark));
export const isLiteralArgument = (text: string): boolean =>
  !hasUnknownTextMarker(text) && !hasWildcard(text) && !text.includes(SAFE_WORD_MARKER);
export const renderMarkers = (text: string): string => Array.from(text, (one) => DISPLAY_TEXT.get(one) ?? one).join('');
