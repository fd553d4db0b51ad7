// Draws a chart as a small PNG. It has no text, since the card gives the figures in the line above it.
import { constants } from 'node:zlib';
import type { Chart } from '@dod/metrics';
import { SECOND_MS } from '@dod/runtime';
import { PNG } from 'pngjs';

const [WIDTH, HEIGHT, MARGIN] = [600, 150, 10];
const DASH = 5;
/** As RGBA. The background is opaque white, so that it reads the same in a dark theme. */
const COLOURS = {
  axis: 0xd0d4daff,
  area: 0xe3e9fcff,
  line: 0x3b5bdbff,
  threshold: 0xd98a00ff,
  onset: 0xd6336cff,
};

/** The first series from zero, with its threshold and its onset as dashed lines. */
export function drawChartPng({ series, start, step, threshold, onset }: Chart): Buffer {
  const values = series[0]?.values ?? [];
  const levels = [0, threshold?.value ?? 0, ...values.filter((value) => value !== null)];
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const [width, height] = [WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN];
  const steps = Math.max(1, values.length - 1);
  const toY = (value: number): number => Math.round(height * (1 - (value - low) / (high - low || 1)));

  const png = new PNG({ width: WIDTH, height: HEIGHT });
  png.data.fill(0xff);
  /** Fills two pixels across, from one height to another. */
  function fill(x: number, from: number, to: number, colour: number): void {
    for (let y = Math.min(from, to); y <= Math.max(from, to); y++)
      for (const column of [x, x + 1]) png.data.writeUInt32BE(colour, 4 * ((MARGIN + y) * WIDTH + MARGIN + column));
  }
  /** Between two values it is on the line that joins them. Beside a gap it is the nearest value, if there is one. */
  function valueAt(x: number): number | null {
    const index = (x * steps) / width;
    const [left = null, right = null] = [values[Math.floor(index)], values[Math.ceil(index)]];
    return left === null || right === null ? (values[Math.round(index)] ?? null) : left + (right - left) * (index % 1);
  }

  const columns = Array.from({ length: width + 1 }, (_, x) => valueAt(x));
  const isDash = (position: number): boolean => position % (2 * DASH) < DASH;
  for (const [x, value] of columns.entries()) {
    if (value !== null) fill(x, toY(value), toY(0), COLOURS.area);
    fill(x, toY(0), toY(0), COLOURS.axis);
    if (threshold && isDash(x)) fill(x, toY(threshold.value), toY(threshold.value) + 1, COLOURS.threshold);
  }
  const began = Math.round((width * (Date.parse(onset ?? '') / SECOND_MS - start)) / (step * steps));
  if (began >= 0 && began <= width) for (let y = 0; y <= height; y++) if (isDash(y)) fill(began, y, y, COLOURS.onset);
  for (const [x, value] of columns.entries()) {
    if (value === null) continue;
    const ends = [toY(value), toY(columns[x - 1] ?? value)];
    fill(x, Math.min(...ends) - 1, Math.max(...ends) + 1, COLOURS.line);
  }
  return PNG.sync.write(png, { filterType: 0, deflateStrategy: constants.Z_DEFAULT_STRATEGY });
}
