import { MINUTE_MS } from '@dod/runtime';
import { expect, it } from '@jest/globals';
import { getAlertLookbackMs, isSeriesOfAlert } from './promql-expression.ts';

it.each([
  [undefined, 10],
  ['lag > 100', 5],
  ['rate(errors[15m]) / rate(requests[1m])', 15],
  ['max_over_time(up[20m30s:1m])', 20.5],
  ['rate(errors{code=~"[9h]"}[600])', 10],
  ['predict_linear(free[6h], 86400) < 0', 60],
])('gives %s a window of %d minutes', (expression, minutes) => {
  expect(getAlertLookbackMs(expression)).toBe(minutes * MINUTE_MS);
});

const POD = { namespace: 'shop', pod: 'cart-5d8f9c7b6-x2x7k', instance: '10.0.0.1:80' };
it.each([
  ['the pod that replaced it', { ...POD, pod: 'cart-7c6b5d4f9-qq4wz', instance: '10.0.0.2:80' }, POD, true],
  ['a pod of another workload', { ...POD, pod: 'cart-api-7c6b5d4f9-qq4wz' }, POD, false],
  ['another namespace', { ...POD, namespace: 'pay' }, POD, false],
  ['another host', { instance: 'db-2:9100' }, { instance: 'db-1:9100' }, false],
  ['a sum with no labels', {}, POD, true],
])('compares an alert with a series of %s', (_what, series, alert, isSame) => {
  expect(isSeriesOfAlert(series, alert)).toBe(isSame);
});
