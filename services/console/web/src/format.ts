import { language } from './language.ts';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

const relative = new Intl.RelativeTimeFormat(language, { style: 'narrow' });
const numberFormatter = (options: Intl.NumberFormatOptions): ((value: number) => string) => {
  const format = new Intl.NumberFormat(language, options);
  return (value) => format.format(value);
};
const dateFormatter = (options: Intl.DateTimeFormatOptions): ((time: string | number) => string) => {
  const format = new Intl.DateTimeFormat(language, { hourCycle: 'h23', ...options });
  return (time) => format.format(new Date(time));
};

export const formatNumber = numberFormatter({ maximumFractionDigits: 1 });
export const formatCompactNumber = numberFormatter({ notation: 'compact', maximumSignificantDigits: 3 });
export const formatPercent = numberFormatter({ style: 'percent' });
export const formatCost = numberFormatter({
  maximumFractionDigits: 2,
  maximumSignificantDigits: 2,
  roundingPriority: 'morePrecision',
});

export const formatMonthAndDay = dateFormatter({ month: 'short', day: 'numeric' });
export const formatTimeOfDay = dateFormatter({ timeStyle: 'short' });
export const formatShiftTime = dateFormatter({
  weekday: 'short',
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
});
const formatSecond = dateFormatter({ timeStyle: 'medium' });
const DAY_AND_MINUTE = { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' } as const;
const formatWithoutYear = dateFormatter(DAY_AND_MINUTE);
const formatWithYear = dateFormatter({ ...DAY_AND_MINUTE, year: 'numeric' });
/** With its year, unless that is this one. */
export const formatDateTime = (time: string | number): string =>
  new Date(time).getFullYear() === new Date().getFullYear() ? formatWithoutYear(time) : formatWithYear(time);
export const formatFullDateTime = dateFormatter({ dateStyle: 'medium', timeStyle: 'long' });

/** To the second if it was today, and with its day if not. */
export const formatTimestamp = (time: string): string =>
  new Date(time).toDateString() === new Date().toDateString() ? formatSecond(time) : formatDateTime(time);

const pickUnit = (seconds: number): (typeof UNITS)[number] =>
  UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS[3];

export function formatSeconds(seconds: number): string {
  const [unit, size] = pickUnit(seconds);
  return numberFormatter({ style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits: 1 })(seconds / size);
}

export function formatRelativeTime(time: string, now: number): string {
  const seconds = (Date.parse(time) - now) / 1000;
  const [unit, size] = pickUnit(seconds);
  return relative.format(Math.trunc(seconds / size) || -0, unit);
}

export function formatResourceName({ namespace, name }: { namespace?: string | undefined; name: string }): string {
  return namespace ? `${namespace}/${name}` : name;
}
