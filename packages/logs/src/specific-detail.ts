// Whether a message gives an engineer something to look up.

/** Where a message comes from: its exception's class, its time of day, and its thread or logger. */
const ORIGIN =
  /\b\d\d:\d\d:\d\d[\d.,]*|^(?:[A-Z]{4,8} +)?\[[^\]]{0,80}\].{0,100}? - |\b[\w.$]{0,200}(?:Error|Exception|Throwable)\b| \((?:[a-z]+\.)+[A-Z][\w$]*\)$/g;
/** A path, a variable, a quoted word, a dotted key or host, a pair, or a number. */
const SPECIFIC = /(?<![\w/])\/[\w.-]|[A-Za-z]_[A-Za-z]|(?<!\w)["'`“]\S|[a-z]\.[a-z]{2}|\w=\S|\d\d/;

export const hasSpecificDetail = (message: string): boolean => SPECIFIC.test(message.replace(ORIGIN, ''));
