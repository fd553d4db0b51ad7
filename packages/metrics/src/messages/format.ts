import type { Labels } from '@dod/cluster';
import { truncateText } from '@dod/observations';
import { joinSentences, SECOND, type Text, text, verbatim } from '@dod/runtime';
import type { Unit } from '../chart.ts';
import { roundValue } from '../prometheus/quotes.ts';

const MAX_ROOT_CAUSE_LENGTH = 400;
const MAX_LABEL_VALUE_LENGTH = 60;
const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const TIME_UNITS: [seconds: number, en: string, zh: string][] = [
  [86_400, 'days', '天'],
  [3600, 'hours', '小时'],
  [60, 'minutes', '分钟'],
];

/** Near a whole, the digits that matter come late: 99.95% is not 100%. */
const roundPercent = (value: number): number =>
  value > 99 && value < 100 ? Number(value.toFixed(3)) : roundValue(value);

function formatBytes(bytes: number): string {
  const power = Math.max(0, Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.abs(bytes)) / 10)));
  return `${roundValue(bytes / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

export function formatSpan(seconds: number): Text {
  const [size, en, zh] = TIME_UNITS.find(([length]) => Math.abs(seconds) >= 2 * length) ?? [1, 'seconds', '秒'];
  const exact = seconds / size;
  const count = size > 60 && Math.abs(exact) < 10 ? Number(exact.toFixed(1)) : Math.round(exact);
  return text(`${count} ${count === 1 ? en.slice(0, -1) : en}`, `${count} ${zh}`);
}

function formatSeconds(seconds: number): Text {
  if (Math.abs(seconds) >= 1000) return formatSpan(seconds);
  return verbatim(
    Math.abs(seconds) < 1 && seconds !== 0 ? `${roundValue(seconds * SECOND)} ms` : `${roundValue(seconds)} s`,
  );
}

export function formatValue(value: number, unit: Unit): Text {
  if (unit === 'seconds' || unit === 'milliseconds') return formatSeconds(unit === 'seconds' ? value : value / SECOND);
  if (unit === 'ratio' || unit === 'percent')
    return verbatim(`${roundPercent(unit === 'ratio' ? value * 100 : value)}%`);
  const amount = unit.startsWith('bytes') ? formatBytes(value) : String(roundValue(value));
  return verbatim(unit.endsWith('per_second') ? `${amount}/s` : amount);
}

/** The date is left out for a time within half a day of `now`. Both are Unix seconds. */
export function formatTime(at: number, now: number): string {
  const written = new Date(at * SECOND).toISOString().slice(0, 16).replace('T', ' ');
  return `${Math.abs(now - at) < 43_200 ? written.slice(11) : written} UTC`;
}

export const formatLabel = (label: string, value: string): string =>
  `${label}=${value.length > MAX_LABEL_VALUE_LENGTH ? `${truncateText(value, MAX_LABEL_VALUE_LENGTH)}…` : value}`;

export const formatLabels = (labels: Labels): string =>
  Object.entries(labels)
    .map(([label, value]) => formatLabel(label, value))
    .join(', ');

/** Joins as many of the sentences as fit in a root cause, in their order. The first always stays. */
export function fitSentences(sentences: (Text | false | undefined)[]): Text {
  return sentences
    .filter((one) => typeof one === 'object')
    .reduce((fitted, next) => {
      const longer = joinSentences(fitted, next);
      return longer.en.length <= MAX_ROOT_CAUSE_LENGTH ? longer : fitted;
    });
}
