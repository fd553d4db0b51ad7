// A small working application, and alerts about it, for the faults that only monitoring can see.
import type { ClusterAlert } from '@dod/cluster';
import type { FaultStep } from './fault.ts';
import { httpServer, limits, pollingClient, service } from './manifests.ts';
import { waitForReady } from './steps.ts';

/** web calls orders, which calls stock. */
export const deployShop: FaultStep[] = [
  [
    httpServer('stock', {
      container: { resources: { ...limits({ cpu: '100m' }).resources, requests: { cpu: '5m' } } },
    }),
    ...['web', 'orders', 'stock'].map((name) => service(name)),
  ],
  waitForReady('stock'),
  [pollingClient('orders', 'STOCK_URL', 'http://stock/')],
  waitForReady('orders'),
  [pollingClient('web', 'ORDERS_URL', 'http://orders/')],
  waitForReady('web'),
];

export const shopAlert = (alertname: string, labels: ClusterAlert['labels'], description: string): ClusterAlert => ({
  labels: { alertname, namespace: '{ns}', ...labels },
  annotations: { description },
});

export const latencyAlerts = (...names: string[]): ClusterAlert[] =>
  names.map((name) => shopAlert('HighLatency', { service: name }, `p95 latency of ${name} is 840ms, up from 20ms`));
