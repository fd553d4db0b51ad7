import { expect, it } from '@jest/globals';
import { type Chart, trimChart } from '../chart.ts';
import { describeBreakdown, describeChart } from './charts.ts';

const chartOf = (values: (number | null)[], usual?: number): Chart => ({
  title: 'Latency',
  query: '',
  unit: 'seconds',
  start: 0,
  step: 60,
  series: [{ name: 'cart', values }],
  usual,
});

it('draws a series from its first value, with its gaps', () => {
  expect(describeChart(trimChart(chartOf([null, null, 0.02, null, 0.02, 0.5], 0.02))).en).toBe(
    'Latency ▁·▁█ 500 ms at 00:05 UTC (usually 20 ms; 3 minutes shown)',
  );
});

it('keeps a lone dip in a long series, and gives no older value as the last', () => {
  const values = Array.from({ length: 240 }, (_, index) => (index === 239 ? null : index === 5 ? 0 : 1));
  expect(describeChart(chartOf(values, 1)).en).toContain(`▁${'█'.repeat(23)} no value at 03:59 UTC`);
});

it('gives a share only for the values that account for the change', () => {
  const values = [
    { value: 'wallet', usual: 0.01, current: 0.8, share: 1.04, accountsForChange: true },
    { value: 'card', usual: null, current: 0.01, share: -0.04, accountsForChange: false },
  ];
  expect(describeBreakdown({ label: 'channel', unit: 'ratio', isEven: false, values }).map(({ en }) => en)).toEqual([
    'channel=wallet: 1% → 80% (100% of the change)',
    'channel=card: 1%',
  ]);
});
