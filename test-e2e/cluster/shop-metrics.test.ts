// Faults of the real shop, diagnosed from the alerts that its own Prometheus fires. They share one shop to save time,
// so the first two happen at once, and the third has both in its history.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, runDod } from '../harness/index.ts';
import { isLab, kubeconfig, waitFor } from '../lab/cluster.ts';
import { BUGGY_VERSIONS, GOOD_VERSIONS, shopIn } from '../shop/index.ts';

const HEALTHY_SCRAPES = 10;
const LOGGED_ERRORS = 15;
const TIMEOUT_MS = 600_000;
/**
 * The shop shares its cores with the test, which adds real faults of its own. So a diagnosis may be repeated for this
 * long. That it is right at every instant is tested on simulated scrapes, in packages/metrics.
 */
const REPEAT_MS = 45_000;

(isLab ? describe : describe.skip)("the shop's alerts", () => {
  const shop = shopIn(kubeconfig, `dod-test-metrics-${process.pid}`);
  let folder: string;
  let url: string;
  let locking: Promise<unknown>;

  const waitForSeries = (query: string) => shop.waitForSeries(url, query);

  /** On a busy machine Prometheus may not answer in time. The report then says that it is partial, and another is made. */
  async function diagnoseOnAlert(alertname: string, service: string) {
    await waitForSeries(`ALERTS{alertname="${alertname}", service="${service}", alertstate="firing"}`);
    const args = ['diagnose', service, '-n', shop.namespace, '--json', '--config', join(folder, 'dod.yaml')];
    return waitFor(`a whole report on ${service}`, async () => {
      const report = JSON.parse((await runDod(args, { env: { KUBECONFIG: kubeconfig } })).stdout);
      // The firing alerts are read first, and each has a chart once it is explained.
      return report.status === 'completed' && report.context.charts.some(({ title }) => title === alertname) && report;
    });
  }

  /** Waits until a service has been slow in the last two of the samples that a diagnosis reads. */
  const waitUntilSlow = (service: string) => {
    const rate = (part: string) => `sum(rate(http_request_duration_seconds_${part}{service="${service}"}[30s]))`;
    return waitForSeries(`count_over_time((${rate('sum')} / ${rate('count')} > 1)[20s:5s]) >= 4`);
  };

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'dod-shop-metrics-'));
    await shop.install();
    url = await shop.urlOf('prometheus');
    writeFileSync(join(folder, 'dod.yaml'), JSON.stringify({ prometheus: { url } }));
    await waitForSeries(`count_over_time(shop_orders_total[5m]) >= ${HEALTHY_SCRAPES}`);
    locking = shop.sql('BEGIN', 'LOCK TABLE products', 'SELECT pg_sleep(600)').catch(() => {});
    await shop.upgrade({ services: { cart: { version: BUGGY_VERSIONS.cart.renamesField } } });
  }, TIMEOUT_MS);

  afterAll(async () => {
    await shop.remove();
    rmSync(folder, { recursive: true, force: true });
  }, TIMEOUT_MS);

  // This comes first, while the part of the log that is read still reaches back to before the release.
  it(
    'ties failing orders to the release of cart, which answers wrongly with a status of 200',
    async () => {
      await shop.waitUntilRolledOut();
      // A busy machine adds timeouts of its own.
      await waitFor('the release to be what fails most orders', async () => {
        const lines = (await shop.kubectl('logs', 'deployment/orders')).split('\n');
        const failures = lines.filter((line) => line.includes('request failed'));
        const thrown = failures.filter((line) => line.includes('TypeError'));
        return thrown.length >= Math.max(LOGGED_ERRORS, 0.7 * failures.length);
      });
      await eventually(async () => {
        const { findings, recommendations } = await diagnoseOnAlert('HighErrorRate', 'orders');
        // orders uses the locked database too, but not the locked table.
        expect(findings).toMatchObject([{ cause: 'bad-release', resource: { name: 'cart' }, fix: [] }]);
        expect(findings[0].affects.map(({ name }) => name)).toContain('orders');
        expect(findings[0].rootCause).toMatch(/just after cart.*reading 'reduce'/);
        expect(recommendations.map(({ command }) => command).join()).toMatch(
          /rollout undo deployment\/cart|helm.* rollback/,
        );
      }, REPEAT_MS);
    },
    TIMEOUT_MS,
  );

  it(
    'blames a lock in Postgres, whether the database or its client alerts',
    async () => {
      await waitUntilSlow('catalog');
      await eventually(async () => {
        const own = await diagnoseOnAlert('PostgresqlLongTransaction', 'postgres');
        const client = await diagnoseOnAlert('HighLatency', 'catalog');
        for (const { findings } of [own, client])
          expect(findings[0]).toMatchObject({ cause: 'database-locks', resource: { name: 'postgres' }, fix: [] });
        expect(client.context.callPath).toEqual(['catalog', 'postgres']);
      }, REPEAT_MS);
    },
    TIMEOUT_MS,
  );

  it(
    'follows slow orders to the release of payments',
    async () => {
      await shop.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
      await locking;
      await shop.upgrade({
        services: { cart: { version: GOOD_VERSIONS[0] }, payments: { config: { FRAUD_CHECK_MS: 1500 } } },
      });
      await shop.waitUntilRolledOut();
      await waitUntilSlow('payments');
      await eventually(async () => {
        const { findings, context } = await diagnoseOnAlert('HighLatency', 'orders');
        expect(findings[0]).toMatchObject({ cause: 'bad-release', resource: { name: 'payments' } });
        // Only Helm restores the ConfigMap.
        expect(findings[0].fix).toMatchObject([{ type: 'helm_rollback', target: { name: 'payments' } }]);
        expect(context.callPath).toEqual(['orders', 'payments']);
        // The same slowness is measured on both sides of the call, and the scrapes decide which shows it first.
        expect(['payments: mean latency', 'orders: mean latency of calls to payments']).toContain(
          context.charts[0].title,
        );
      }, REPEAT_MS);
    },
    TIMEOUT_MS,
  );
});
