// Faults of the real shop, diagnosed from the alerts that its own Prometheus fires. They share one shop to save time,
// so the first two happen at once, and the third has both in its history.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { isLab, kubeconfig, waitFor } from '../lab/cluster.ts';
import { BUGGY_VERSIONS, GOOD_VERSIONS, shopIn } from '../shop/index.ts';

const HEALTHY_SCRAPES = 10;
const TIMEOUT_MS = 600_000;

(isLab ? describe : describe.skip)("the shop's alerts", () => {
  const shop = shopIn(kubeconfig, `dod-test-metrics-${process.pid}`);
  let folder: string;
  let url: string;
  let locking: Promise<unknown>;

  const waitForSeries = (query: string) =>
    waitFor(query, async () => {
      const answer: any = await (await fetch(`${url}/api/v1/query?${new URLSearchParams({ query })}`)).json();
      return answer.data.result.length > 0;
    });

  async function diagnoseOnAlert(alertname: string, service: string) {
    await waitForSeries(`ALERTS{alertname="${alertname}", service="${service}", alertstate="firing"}`);
    const args = ['diagnose', service, '-n', shop.namespace, '--json', '--config', join(folder, 'dod.yaml')];
    const { stdout } = await runDod(args, { env: { KUBECONFIG: kubeconfig } });
    return JSON.parse(stdout);
  }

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

  it(
    'blames a lock in Postgres, whether the database or its client alerts',
    async () => {
      const [own, client] = await Promise.all([
        diagnoseOnAlert('PostgresqlLongTransaction', 'postgres'),
        diagnoseOnAlert('HighLatency', 'catalog'),
      ]);
      for (const { findings } of [own, client])
        expect(findings[0]).toMatchObject({ cause: 'database-locks', resource: { name: 'postgres' }, fix: [] });
      expect(client.context.callPath).toEqual(['catalog', 'postgres']);
    },
    TIMEOUT_MS,
  );

  it(
    'ties failing orders to the release of cart, which answers wrongly with a status of 200',
    async () => {
      const { findings, recommendations, context } = await diagnoseOnAlert('HighErrorRate', 'orders');
      // orders uses the locked database too, but not the locked table.
      expect(findings).toMatchObject([{ resource: { name: 'orders' }, fix: [] }]);
      expect(findings[0].rootCause).toContain('just after cart');
      expect(recommendations.map(({ command }) => command).join()).toMatch(
        /rollout undo deployment\/cart|helm.* rollback/,
      );
      // The finding rests on the logs. This soon after the fault, the request metrics do not always show it too.
      expect(context.charts.map(({ title }) => title)).toContain('HighErrorRate');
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
      const { findings, context } = await diagnoseOnAlert('HighLatency', 'orders');
      expect(findings[0]).toMatchObject({ cause: 'bad-release', resource: { name: 'payments' } });
      // Only Helm restores the ConfigMap.
      expect(findings[0].fix).toMatchObject([{ type: 'helm_rollback', target: { name: 'payments' } }]);
      expect(context.callPath).toEqual(['orders', 'payments']);
      // The same slowness is measured on both sides of the call, and the scrapes decide which shows it first.
      expect(['payments: mean latency', 'orders: mean latency of calls to payments']).toContain(
        context.charts[0].title,
      );
    },
    TIMEOUT_MS,
  );
});
