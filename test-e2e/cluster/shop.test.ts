// The shop that other tests rely on: it is measured, traced and alerted on by real programs.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import { isLab, kubeconfig, waitFor } from '../lab/cluster.ts';
import { BUGGY_VERSIONS, shopIn } from '../shop/index.ts';

// Its image is imported into the lab, so no other cluster can run it.
(isLab ? describe : describe.skip)('the shop', () => {
  it('sends metrics and spans, and an alert when a release fails requests', async () => {
    const alerts: any[] = [];
    const traced = new Set<string>();
    const receiver = createServer(
      (request, response) =>
        void json(request).then(
          (body: any) => {
            alerts.push(...(body.alerts ?? []));
            for (const { resource } of body.resourceSpans ?? [])
              traced.add(resource.attributes.find(({ key }) => key === 'service.name').value.stringValue);
            response.end('{}');
          },
          // A pod that is being replaced may hang up in the middle of a request.
          () => response.destroy(),
        ),
    );
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    const shop = shopIn(kubeconfig, `dod-test-shop-${process.pid}`);
    try {
      const url = await shop.urlForPods(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}`);
      await shop.install({ alertWebhook: { url }, otlpEndpoint: url });
      const prometheus = await shop.urlOf('prometheus');
      for (const query of ['shop_orders_total', 'pg_up == 1', 'redis_up == 1', 'nginx_up == 1', 'node_load1'])
        await shop.waitForSeries(prometheus, query);
      // Spans are sent in batches, and the broken release calls no other service.
      await waitFor('the spans of four services', async () => traced.size >= 4);

      await shop.upgrade({ services: { orders: { version: BUGGY_VERSIONS.orders.throws } } });
      await shop.waitUntilRolledOut();
      const alert = await waitFor('the alert', async () =>
        alerts.find(({ labels }) => labels.alertname === 'HighErrorRate' && labels.service === 'orders'),
      );
      expect(alert.labels).toMatchObject({ namespace: shop.namespace, severity: 'critical' });
      expect([...traced].sort()).toEqual(['cart', 'catalog', 'orders', 'payments']);
    } finally {
      await shop.remove();
      receiver.close().closeAllConnections();
    }
  }, 600_000);
});
