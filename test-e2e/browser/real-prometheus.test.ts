import { MINUTE_MS } from '@dod/runtime';
import { alerts } from '@dod/store';
import { afterAll, expect, it } from '@jest/globals';
import { startConsoleSystem } from '../harness/console-system.ts';
import { HISTORY_SECONDS, startPrometheus } from '../lab/prometheus.ts';
import { startBrowser } from './browser.ts';

const cleanUps: (() => Promise<unknown>)[] = [];
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

it("draws an alert's series from a real Prometheus, crossing its threshold", async () => {
  const history = { 'errors{deployment="cart"}': (seconds: number) => (seconds > HISTORY_SECONDS - 600 ? 9 : 1) };
  const prometheus = await startPrometheus(history, new Date(Date.now() - MINUTE_MS));
  cleanUps.push(() => prometheus.stop());
  const api = await startConsoleSystem({ prometheus: { url: prometheus.url } });
  cleanUps.push(() => api.stop());
  const id = await api.fire('cart');
  await api.system.store.query((db) => db.update(alerts).set({ url: '/graph?g0.expr=errors+%3E+5' }));
  const browser = await startBrowser(api.system.url);
  cleanUps.push(() => browser.stop());

  const chart = (await browser.open(`/incidents/${id}`, api.system.adminToken)).getByRole('figure');
  expect(await chart.locator('figcaption').textContent()).toMatch(/Value 9.*Threshold 5/i);
  const readHeights = async (selector: string) =>
    [...(await chart.locator(selector).getAttribute('d'))!.matchAll(/ ([\d.]+)/g)].map(([, y]) => 100 - Number(y));
  const [[threshold], line] = [await readHeights('path.marker.warn'), await readHeights('path.lines')];
  expect(line[0]).toBeLessThan(threshold!);
  expect(line.at(-1)).toBeGreaterThan(threshold!);
  await browser.reset();
}, 150_000);
