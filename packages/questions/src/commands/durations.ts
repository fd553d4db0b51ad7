import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';

const UNITS: [pattern: string, ms: number][] = [
  ['weeks?|w|周|星期', 7 * DAY_MS],
  ['days?|d|天', DAY_MS],
  ['hours?|hrs?|h|小时|钟头', HOUR_MS],
  ['minutes?|mins?|m|分钟|分', MINUTE_MS],
  ['seconds?|secs?|s|秒钟?', SECOND_MS],
];
const WORDS: Record<string, number> = {
  'half an': 0.5,
  a: 1,
  an: 1,
  one: 1,
  two: 2,
  three: 3,
  four: 4,
  半: 0.5,
  两: 2,
};
const DIGITS = '一二三四五六七八九';

const COUNT = `\\d{1,6}(?:\\.\\d{1,3})?|(?:half an|an?|one|two|three|four)(?= )|[${DIGITS}]?十[${DIGITS}]?|[${DIGITS}两半]`;
const PART = `(${COUNT}) ?(个半|个)?(${UNITS.map(([pattern]) => pattern).join('|')})(?![a-z])`;
const DURATION = new RegExp(`(?<![\\w./-])(?:(?:for|in) )?(?:${PART} ?)+(?![\\w/-])`, 'i');

function parseCount(text: string): number {
  const digit = (one: string | undefined): number => (one ? DIGITS.indexOf(one) + 1 : 0);
  const [tens, ones] = text.split('十');
  return WORDS[text] ?? (ones === undefined ? Number(text) || digit(text) : 10 * (digit(tens) || 1) + digit(ones));
}

/** The first span of time in a text, such as `1h30m`, `for an hour` or `两个小时`, and the text without it. */
export function extractDuration(text: string): { durationMs?: number; rest: string } {
  const [found] = DURATION.exec(text) ?? [];
  if (!found) return { rest: text };
  const parts = [...found.toLowerCase().matchAll(new RegExp(PART, 'g'))].map(([, count = '', half, unit = '']) => {
    const [, ms = 0] = UNITS.find(([pattern]) => new RegExp(`^(?:${pattern})$`).test(unit)) ?? [];
    return (parseCount(count) + (half === '个半' ? 0.5 : 0)) * ms;
  });
  return { durationMs: Math.round(parts.reduce((sum, ms) => sum + ms)), rest: text.replace(found, ' ') };
}
