import { language } from './language.ts';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

const relative = new Intl.RelativeTimeFormat(language, { style: 'narrow' });
const numbers = (options: Intl.NumberFormatOptions): ((value: number) => string) => {
  const format = new Intl.NumberFormat(language, options);
  return (value) => format.format(value);
};
const dates = (options: Intl.DateTimeFormatOptions): ((time: string | number) => string) => {
  const format = new Intl.DateTimeFormat(language, { hourCycle: 'h23', ...options });
  return (time) => format.format(new Date(time));
};

export const count = numbers({ maximumFractionDigits: 1 });
export const compact = numbers({ notation: 'compact', maximumSignificantDigits: 3 });
export const percent = numbers({ style: 'percent' });
export const money = numbers({
  maximumFractionDigits: 2,
  maximumSignificantDigits: 2,
  roundingPriority: 'morePrecision',
});

export const day = dates({ month: 'short', day: 'numeric' });
export const minute = dates({ timeStyle: 'short' });
const second = dates({ timeStyle: 'medium' });
export const moment = dates({ month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' });
export const exact = dates({ dateStyle: 'medium', timeStyle: 'long' });

/** To the second if it was today, and with its day if not. */
export const clock = (time: string): string => (day(time) === day(Date.now()) ? second(time) : moment(time));

const unitOf = (seconds: number): (typeof UNITS)[number] =>
  UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS[3];

export function span(seconds: number): string {
  const [unit, size] = unitOf(seconds);
  return numbers({ style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits: 1 })(seconds / size);
}

export function fromNow(time: string, now: number): string {
  const seconds = (Date.parse(time) - now) / 1000;
  const [unit, size] = unitOf(seconds);
  return relative.format(Math.trunc(seconds / size) || -0, unit);
}
