// A small working application, and alerts about it, for the faults that only monitoring can see.
import type { Alert } from '@dod/cluster';
import type { Step } from './fault.ts';
import { caller, limits, server, service } from './manifests.ts';
import { ready } from './steps.ts';

/** web calls orders, which calls stock. */
export const shop: Step[] = [
  [
    server('stock', { container: { resources: { ...limits({ cpu: '100m' }).resources, requests: { cpu: '5m' } } } }),
    ...['web', 'orders', 'stock'].map((name) => service(name)),
  ],
  ready('stock'),
  [caller('orders', 'STOCK_URL', 'http://stock/')],
  ready('orders'),
  [caller('web', 'ORDERS_URL', 'http://orders/')],
  ready('web'),
];

export const alert = (alertname: string, labels: Alert['labels'], description: string): Alert => ({
  labels: { alertname, namespace: '{ns}', ...labels },
  annotations: { description },
});

export const slow = (...names: string[]): Alert[] =>
  names.map((name) => alert('HighLatency', { service: name }, `p95 latency of ${name} is 840ms, up from 20ms`));
