// A chart and its breakdown as lines of text, for terminals and chats.
import { composeText, joinTexts, type Text, text, untranslatedText } from '@dod/runtime';
import type { Chart, LabelBreakdown } from '../chart.ts';
import { formatLabel, formatUnixTime } from './format.ts';
import { formatDurationSeconds, formatMetricValue } from './format-values.ts';

const BARS = '▁▂▃▄▅▆▇█';
const GAP = '·';
const MAX_BARS = 24;
const MAX_VALUES = 5;
const NO_VALUE = text('no value', '无数据');

/** Each bar is the value furthest from `usual` in its span, so that a short spike or dip still shows. */
function drawSparkline(values: (number | null)[], usual: number): string {
  const known = values.filter((value) => value !== null);
  const [low, high] = [Math.min(0, ...known), Math.max(0, ...known)];
  const count = Math.min(MAX_BARS, values.length);
  const edge = (bar: number): number => Math.round((bar * values.length) / count);
  return Array.from({ length: count }, (_, bar) => {
    const [furthest] = values
      .slice(edge(bar), edge(bar + 1))
      .filter((value) => value !== null)
      .sort((one, other) => Math.abs(other - usual) - Math.abs(one - usual));
    return furthest === undefined ? GAP : BARS[Math.round(((furthest - low) / (high - low || 1)) * (BARS.length - 1))];
  }).join('');
}

/** Describes its first series, which is the one that decided. */
export function describeChart({ title, unit, start, step, series, usual }: Chart): Text {
  const values = series[0]?.values ?? [];
  const last = values.at(-1) ?? null;
  const seconds = step * Math.max(0, values.length - 1);
  const [span, end] = [formatDurationSeconds(seconds), formatUnixTime(start + seconds, start + seconds)];
  const drawn = `${title} ${drawSparkline(values, usual ?? 0)}`;
  const latest = last === null ? NO_VALUE : formatMetricValue(last, unit);
  const normal = usual === undefined ? undefined : formatMetricValue(usual, unit);
  return composeText(
    (t) => `${drawn} ${t(latest)} at ${end} (${normal ? `usually ${t(normal)}; ` : ''}${t(span)} shown)`,
    (t) => `${drawn} ${end} 时为 ${t(latest)}（${normal ? `平时 ${t(normal)}；` : ''}图中为 ${t(span)}）`,
  );
}

/** A line for each of the label's values that changed most. */
export function describeBreakdown({ label, unit, values }: LabelBreakdown): Text[] {
  const show = (value: number | null): Text => (value === null ? NO_VALUE : formatMetricValue(value, unit));
  const lines = values.slice(0, MAX_VALUES).map(({ value, usual, current, share, accountsForChange }) => {
    const percent = Math.round(Math.min(1, share) * 100);
    const moved = joinTexts([usual !== null && show(usual), show(current)], untranslatedText(' → '));
    return composeText(
      (t) => `${formatLabel(label, value)}: ${t(moved)}${accountsForChange ? ` (${percent}% of the change)` : ''}`,
      (t) => `${formatLabel(label, value)}：${t(moved)}${accountsForChange ? `（占变化的 ${percent}%）` : ''}`,
    );
  });
  return values.length > MAX_VALUES
    ? [...lines, text('The other values changed less.', '其余取值的变化更小。')]
    : lines;
}
