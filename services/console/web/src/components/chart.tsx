import { type PointerEvent, type ReactNode, useState } from 'react';
import { formatDateTime, formatMonthAndDay, formatTimeOfDay } from '../format.ts';
import { type ColorTone, StatusLabel } from './status-indicators.tsx';

const DAY_MS = 86_400_000;

export const CHART_SERIES_COLORS = ['accent', 'good', 'neutral', 'warn', 'bad'] as const;

export interface ChartSeries {
  name: string;
  tone: ColorTone;
  /** Shown beside the name while no point is hovered over. */
  summary?: number | null | undefined;
  /** In order of time. A null is a gap. */
  points: { at: number; value: number | null }[];
}

export interface ChartEventMarker {
  name: string;
  tone: ColorTone;
  at: number;
}

interface Props {
  title: string;
  kind: 'bars' | 'lines';
  series: ChartSeries[];
  from: number;
  to: number;
  format: (value: number) => string;
  /** A level to compare with. */
  level?: { name: string; value: number };
  /** Those outside the chart's time are left out. */
  events?: ChartEventMarker[];
}

/** The next round number, whose half is round too. */
function roundUp(value: number): number {
  if (value <= 0) return 0;
  const power = 10 ** Math.floor(Math.log10(value));
  return ([1, 2, 4, 6, 8].find((step) => step * power >= value) ?? 10) * power;
}

function nearest({ points }: ChartSeries, time: number): ChartSeries['points'][number] | undefined {
  return points.findLast(({ at }) => at <= time) ?? points[0];
}

/** The plot is a stretched square of 100 by 100, and its text is HTML, so it fits any width without measuring. */
export function Chart({ title, kind, series, from, to, format, level, events = [] }: Props): ReactNode {
  const [hovered, setHovered] = useState<number>();
  const values = [level?.value ?? 0, ...series.flatMap(({ points }) => points.map(({ value }) => value ?? 0))];
  const low = 0 - roundUp(-Math.min(0, ...values));
  const high = roundUp(Math.max(...values)) || (low < 0 ? 0 : 1);
  const x = (at: number): number => (100 * (at - from)) / (to - from || 1);
  const y = (value: number): number => (100 * (high - value)) / (high - low);
  const marked = events.filter(({ at }) => at >= from && at <= to).sort((one, other) => one.at - other.at);
  const time = to - from > 2 * DAY_MS ? formatMonthAndDay : formatTimeOfDay;
  const formatEnd =
    time === formatTimeOfDay && formatMonthAndDay(from) !== formatMonthAndDay(to) ? formatDateTime : time;

  const line = ({ points }: ChartSeries): string =>
    points
      .map(({ at, value }, index) => {
        if (value === null) return '';
        return `${(points[index - 1]?.value ?? null) === null ? 'M' : 'L'}${x(at)} ${y(value)}`;
      })
      .join('');
  // A point between two gaps is on no line. A stroke of no length is drawn as a dot.
  const dots = ({ points }: ChartSeries): string =>
    points
      .map(({ at, value }, index) => {
        const isAlone = (points[index - 1]?.value ?? points[index + 1]?.value ?? null) === null;
        return value !== null && isAlone ? `M${x(at)} ${y(value)}h0` : '';
      })
      .join('');
  const bars = ({ points }: ChartSeries): string =>
    points.map(({ at, value }) => `M${x(at)} ${y(0)}V${y(value ?? 0)}h${75 / points.length}V${y(0)}z`).join('');

  function onPointerMove({ currentTarget, clientX }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    setHovered(series[0] && nearest(series[0], from + ((to - from) * (clientX - left)) / width)?.at);
  }

  return (
    <figure className="chart">
      <figcaption>
        {series.map((one, index) => {
          const value = hovered === undefined ? one.summary : nearest(one, hovered)?.value;
          return (
            <StatusLabel key={index} tone={one.tone}>
              {one.name} {typeof value === 'number' && <strong>{format(value)}</strong>}
            </StatusLabel>
          );
        })}
        {level && <span className="dashed warn">{`${level.name} ${format(level.value)}`}</span>}
        {marked.map(({ name, tone, at }, index) => (
          <span key={index} className={`dashed event ${tone}`}>{`${time(at)} ${name}`}</span>
        ))}
      </figcaption>
      <div className="scale" aria-hidden="true">
        <span>{format(high)}</span>
        <span>{format(low)}</span>
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={title}
        onPointerMove={onPointerMove}
        onPointerLeave={() => setHovered(undefined)}
      >
        <path className="grid" d="M0 0h100M0 50h100M0 100h100" />
        {series.map((one, index) => (
          <g key={index} className={one.tone}>
            <path className={kind} d={kind === 'bars' ? bars(one) : line(one)} />
            {kind === 'lines' && <path className="dots" d={dots(one)} />}
          </g>
        ))}
        {level && <path className="marker warn" d={`M0 ${y(level.value)}h100`} />}
        {marked.map(({ tone, at }, index) => (
          <path key={index} className={`marker ${tone}`} d={`M${x(at)} 0v100`} />
        ))}
        {hovered !== undefined && <path className="marker neutral" d={`M${x(hovered)} 0v100`} />}
      </svg>
      <div className="times">
        <span>{formatEnd(from)}</span>
        <strong>{hovered !== undefined && formatDateTime(hovered)}</strong>
        <span>{formatEnd(to)}</span>
      </div>
    </figure>
  );
}
