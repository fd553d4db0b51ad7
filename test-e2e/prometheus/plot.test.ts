import { MINUTE_MS } from '@dod/runtime';
import { alerts } from '@dod/store';
import { afterAll, expect, it } from '@jest/globals';
import { startConsoleSystem } from '../harness/console-system.ts';
import { HISTORY_SECONDS, startPrometheus } from '../lab/prometheus.ts';

const cleanUps: (() => Promise<unknown>)[] = [];
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

it('draws the series that broke the rule, including the time before it did', async () => {
  const history = {
    'errors{deployment="cart"}': (seconds: number) => (seconds > HISTORY_SECONDS - 600 ? 9 : 1),
    'errors{deployment="cart",zone="calm"}': () => 2,
    'errors{deployment="other"}': () => 8,
  };
  const prometheus = await startPrometheus(history, new Date(Date.now() - MINUTE_MS));
  cleanUps.push(() => prometheus.stop());
  const api = await startConsoleSystem({ prometheus: { url: prometheus.url } });
  cleanUps.push(() => api.stop());
  const id = await api.fire('cart');

  async function plot(rule: string) {
    await api.system.store.query((db) => db.update(alerts).set({ url: `/graph?g0.expr=${encodeURIComponent(rule)}` }));
    const { error, threshold, series } = await api.get(`/incidents/${id}/metric`);
    return { error, threshold, values: series.map(({ points }) => [...new Set(points.map(({ value }) => value))]) };
  }
  expect(await plot('max_over_time(errors[1m]) > 5')).toEqual({ error: null, threshold: 5, values: [[1, 9]] });
  expect(await plot('errors > 5 and errors < 100 # why')).toEqual({ error: null, threshold: null, values: [[9]] });
});
