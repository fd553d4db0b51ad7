import { createRedactor } from '@dod/observations';
import { expect, it } from '@jest/globals';
import { findFaultyService } from './index.ts';
import { simulateTwoReleases } from './testing/two-releases.ts';

const redact = createRedactor('key');
const diagnose = ({ workloads, series, ...request }) =>
  findFaultyService({ ...request, cluster: Promise.resolve({ workloads }), redact, recording: { series } });
const blame = ({ findings }) => findings.map(({ cause, resource }) => `${cause} ${resource.name}`).join();

it.each([
  [20, 0, 0],
  [30, 0.3, 0],
  [45, 0.06, 25],
  [60, 0.3, 12],
  [60, 0.02, 40],
  [200, 0.3, 25],
])(
  'blames the slow release at every instant of its alert, after a fault of %d s that slowed another call by %d s, with %d s unscraped',
  async (failing, cartDelay, unscraped) => {
    for (let firing = 0; firing < 120; firing += firing < 30 ? 1 : 10) {
      const found = await diagnose(simulateTwoReleases({ failing, cartDelay, unscraped, firing }));
      expect([firing, blame(found)]).toEqual([firing, 'bad-release payments']);
    }
  },
);

it('says that a callee has too few samples, and does not call its slowness a network delay', async () => {
  const scene = simulateTwoReleases({ failing: 60, cartDelay: 0, unscraped: 40, firing: 10 });
  const found = await diagnose({ ...scene, workloads: [] });
  expect(blame(found)).toBe('service-slow payments');
  expect(found.limitations[0].en).toMatch(/too few samples of payments/);
});

it('says that it could not judge a callee that has no samples since the onset', async () => {
  const scene = simulateTwoReleases({ failing: 60, cartDelay: 0, unscraped: 90, firing: 30 });
  const found = await diagnose({ ...scene, series: scene.series.filter(({ peer }) => !peer) });
  expect(blame(found)).toBe('service-slow orders');
  expect(found.limitations[0].en).toMatch(/too few samples of payments/);
});

it('finds a level far above all of a restless history, and not the errors that have passed', async () => {
  const { now, alerts } = simulateTwoReleases({ failing: 60, cartDelay: 0, unscraped: 0, firing: 20 });
  const gap = Array(7).fill(null);
  const make = (service, signal, values) => ({ service, signal, start: now / 1000 - 16 * 15, step: 15, values });
  const series = [
    make('orders', 'errors', [0, 0, 0, 0, 0, 0, 0.5, 0.8, 1, 1, 1, 1, 1, 1, 1, 0.3, 0.1]),
    make('payments', 'latency', [0.08, 0.09, 0.09, 0.13, 0.2, 0.63, 0.44, 0.41, ...gap, 1.7, 2.2]),
    {
      ...make('orders', 'latency', [0.09, 0.1, 0.1, 0.2, 0.3, 0.7, 0.5, 0.5, ...gap, 1.8, 2.3]),
      side: 'client',
      peer: 'payments',
    },
    { ...make('payments', 'latency', Array(17).fill(0.01)), side: 'client', peer: 'acquirer' },
  ];
  expect(blame(await diagnose({ now, alerts, workloads: [], series }))).toBe('service-slow payments');
});
