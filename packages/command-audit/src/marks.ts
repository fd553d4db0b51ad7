// An argument is a string, in which these control characters stand for what is known only when the command runs.
// A command that holds a control character of its own is denied before it is parsed, so none can be forged.

/** Any text, and any number of words. */
export const UNKNOWN = '\u0001';
/** An unquoted `*`. */
export const STAR = '\u0002';
/** An unquoted `?` or `[...]`. */
export const ONE = '\u0003';
/** Any path below the folder before it, as find gives them. */
export const BELOW = '\u0004';
/** A number or a name that the system gives, such as a process id. It is never an option, and holds no slash. */
export const PLAIN = '\u0005';

const SHOWN = new Map([
  [UNKNOWN, '…'],
  [STAR, '*'],
  [ONE, '?'],
  [BELOW, '**'],
  [PLAIN, 'N'],
]);

export const isUnknown = (text: string): boolean => text.includes(UNKNOWN);
export const hasWildcard = (text: string): boolean => [STAR, ONE, BELOW].some((mark) => text.includes(mark));
export const isLiteral = (text: string): boolean => !isUnknown(text) && !hasWildcard(text) && !text.includes(PLAIN);
export const shown = (text: string): string => Array.from(text, (one) => SHOWN.get(one) ?? one).join('');
