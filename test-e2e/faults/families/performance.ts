// Slowness that only alerts show.
import type { Fault } from '../fault.ts';
import { deployShop, latencyAlerts, shopAlert } from '../shop-app.ts';

export const performance: Fault[] = [
  {
    name: 'throttled-at-the-end-of-a-chain',
    staged: 'alerts',
    steps: deployShop,
    alerts: [
      ...latencyAlerts('web', 'orders', 'stock'),
      shopAlert('CPUThrottlingHigh', { service: 'stock', container: 'app' }, '78% of CPU periods are throttled'),
    ],
    finds: ['cpu-saturated', 'Deployment/stock', '100m'],
  },
  {
    name: 'slow-at-the-end-of-a-chain',
    staged: 'alerts',
    steps: deployShop,
    alerts: latencyAlerts('web', 'orders', 'stock'),
    finds: ['network-delay', 'Deployment/stock', 'stock'],
  },
  {
    name: 'slow-in-the-middle-of-a-chain',
    staged: 'alerts',
    steps: deployShop,
    alerts: latencyAlerts('web', 'orders'),
    finds: ['network-delay', 'Deployment/orders', 'orders'],
  },
];
