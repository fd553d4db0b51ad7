import { expect, it } from '@jest/globals';
import { computeFingerprint } from './fingerprint.ts';

it.each([
  [{}, 'cbf29ce484222325'],
  [{ severity: 'critical', alertname: 'HighErrorRate', service: 'checkout' }, '7d2d332feada5c59'],
  [{ alertname: '磁盘满', 'k8s.node': 'n1' }, '4bd91acf33bdd136'],
])("gives Alertmanager's fingerprint for %j", (labels, fingerprint) => {
  expect(computeFingerprint(labels)).toBe(fingerprint);
});
