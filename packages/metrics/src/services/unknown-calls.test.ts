import { expect, it } from '@jest/globals';
import { findFaultOrigins } from './find-fault-origins.ts';
import { ALERT_AT, NOW, ONSET } from './testing/simulate.ts';

it('does not blame a slow service for its timeouts when no calls are known', () => {
  const make = (service, signal, usual, faulty) => {
    const values = Array.from({ length: 96 }, (_, index) => (index < 60 ? usual : faulty) * (1 + (index % 3) / 20));
    return { service, signal, start: ONSET - 300, step: 5, values };
  };
  const series = [
    make('web', 'latency', 0.08, 0.4),
    make('orders', 'latency', 0.05, 0.9),
    make('orders', 'errors', 0, 0.05),
    make('bank', 'latency', 0.01, 0.5),
  ];
  const [first] = findFaultOrigins(
    { series, calls: [], spans: [], logs: {} },
    { service: 'web', at: ALERT_AT, now: NOW },
  );
  expect(first.service).toBe('bank');
});
