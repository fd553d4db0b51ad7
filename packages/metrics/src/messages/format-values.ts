// Writes values with their units. The dashboard uses it too, so it imports nothing that needs Node.
import { type Text, text, untranslatedText } from '@dod/runtime/text';
import type { MetricUnit } from '../chart.ts';
import { roundValue } from '../prometheus/quote-series.ts';

const MILLISECONDS = 1000;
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

export function formatDurationSeconds(seconds: number): Text {
  const [size, en, zh] = TIME_UNITS.find(([length]) => Math.abs(seconds) >= 2 * length) ?? [1, 'seconds', '秒'];
  const exact = seconds / size;
  const count = size > 60 && Math.abs(exact) < 10 ? Number(exact.toFixed(1)) : Math.round(exact);
  return text(`${count} ${count === 1 ? en.slice(0, -1) : en}`, `${count} ${zh}`);
}

function formatSeconds(seconds: number): Text {
  if (Math.abs(seconds) >= 1000) return formatDurationSeconds(seconds);
  return untranslatedText(
    Math.abs(seconds) < 1 && seconds !== 0 ? `${roundValue(seconds * MILLISECONDS)} ms` : `${roundValue(seconds)} s`,
  );
}

export function formatMetricValue(value: number, unit: MetricUnit): Text {
  if (unit === 'seconds' || unit === 'milliseconds')
    return formatSeconds(unit === 'seconds' ? value : value / MILLISECONDS);
  if (unit === 'ratio' || unit === 'percent')
    return untranslatedText(`${roundPercent(unit === 'ratio' ? value * 100 : value)}%`);
  const amount = unit.startsWith('bytes') ? formatBytes(value) : String(roundValue(value));
  return untranslatedText(unit.endsWith('per_second') ? `${amount}/s` : amount);
}
