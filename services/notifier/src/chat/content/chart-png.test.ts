import type { Chart } from '@dod/metrics';
import { expect, it } from '@jest/globals';
import { PNG } from 'pngjs';
import { drawChartPng } from './chart-png.ts';

const LINE = 0x3b5bdbff;

function draw(values: (number | null)[], more: Partial<Chart> = {}) {
  const chart: Chart = { title: '', query: '', unit: 'number', start: 0, step: 60, series: [{ name: '', values }] };
  const { data, width, height } = PNG.sync.read(drawChartPng({ ...chart, ...more }));
  const column = (x: number) => Array.from({ length: height }, (_, y) => data.readUInt32BE(4 * (y * width + x)));
  return { column, topAt: (x: number) => column(x).indexOf(LINE) };
}

it('draws a rise, leaves a gap empty, and marks the onset', () => {
  const { column, topAt } = draw([0, null, 0, 10, 10], { onset: '1970-01-01T00:03:00Z' });
  expect([topAt(10), topAt(155), topAt(590)]).toEqual([139, -1, 9]);
  expect(column(445)).toContain(0xd6336cff);
});

it.each([[[5]], [[0, 0]], [[-3, 2]], [[1e300, 1]]])('draws %j, even with an onset before its start', (values) => {
  expect(draw(values, { onset: '1969-01-01T00:00:00Z' }).topAt(10)).toBeGreaterThan(0);
});
