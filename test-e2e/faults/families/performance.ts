// Slowness that only alerts show.
import type { Fault } from '../fault.ts';
import { alert, shop, slow } from '../shop.ts';

export const performance: Fault[] = [
  {
    name: 'throttled-at-the-end-of-a-chain',
    staged: 'alerts',
    steps: shop,
    alerts: [
      ...slow('web', 'orders', 'stock'),
      alert('CPUThrottlingHigh', { service: 'stock', container: 'app' }, '78% of CPU periods are throttled'),
    ],
    finds: ['cpu-saturated', 'Deployment/stock', '100m'],
  },
  {
    name: 'slow-at-the-end-of-a-chain',
    staged: 'alerts',
    steps: shop,
    alerts: slow('web', 'orders', 'stock'),
    finds: ['network-delay', 'Deployment/stock', 'stock'],
  },
  {
    name: 'slow-in-the-middle-of-a-chain',
    staged: 'alerts',
    steps: shop,
    alerts: slow('web', 'orders'),
    finds: ['network-delay', 'Deployment/orders', 'orders'],
  },
];
