import { createRedactor } from '@dod/observations';
import { expect, it } from '@jest/globals';
import { findFaultyService } from './index.ts';
import { ALERT_AT, CALLS, NOW, ONSET, simulateSeries } from './testing/simulate.ts';

/** `traffic` gives the value of the named services at each time, or undefined for the usual one. */
async function diagnose(services, traffic, hasPeers = false) {
  const series = simulateSeries(undefined, { hasPeers }).map((one) => {
    if (one.signal !== 'traffic' || !services.includes(one.service)) return one;
    const values = one.values.map((usual, index) => [traffic(one.start + index * one.step), usual]);
    return { ...one, values: values.map(([value, usual]) => (value === undefined ? usual : value)) };
  });
  const { findings } = await findFaultyService({
    now: new Date(NOW * 1000),
    alerts: [{ labels: { alertname: 'Degraded', service: 'web' }, startsAt: new Date(ALERT_AT * 1000).toISOString() }],
    cluster: Promise.resolve(undefined),
    redact: createRedactor('key'),
    recording: { series, calls: CALLS },
  });
  return findings;
}
const stops = (time) => (time >= ONSET ? 0 : undefined);

it.each([
  [['bank'], 'orders'],
  [['orders', 'stock', 'bank'], 'web'],
])('blames the caller that still has requests when %j get none', async (services, name) => {
  const findings = await diagnose(services, stops);
  expect(findings).toMatchObject([{ cause: 'code-fault', resource: { name } }]);
  expect(findings[0].rootCause.en).toMatch(new RegExp(`${services[0]}'s traffic fell from \\d+/s to 0/s at 10:00 UTC`));
});

it.each([
  ['is only unscraped', 'bank', (time) => (time >= ONSET ? null : undefined), false],
  ['often has no requests', 'bank', (time) => ((time - ONSET + 6000) % 600 < 200 ? 0 : undefined), false],
  ['has several callers', 'prices', stops, false],
  ['is still being called', 'bank', stops, true],
])('does not blame a caller when the callee %s', async (_why, service, traffic, hasPeers) => {
  expect(await diagnose([service], traffic, hasPeers)).toEqual([]);
});
