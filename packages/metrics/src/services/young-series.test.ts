import { createRedactor } from '@dod/observations';
import { expect, it } from '@jest/globals';
import { findFaultyService } from './index.ts';
import { ALERT_AT, NOW, simulateSeries } from './testing/simulate.ts';

async function blame(series) {
  const { findings } = await findFaultyService({
    now: new Date(NOW * 1000),
    alerts: [{ labels: { alertname: 'Degraded', service: 'web' }, startsAt: new Date(ALERT_AT * 1000).toISOString() }],
    cluster: Promise.resolve(undefined),
    redact: createRedactor('key'),
    recording: { series },
  });
  return findings.map(({ cause, resource }) => `${cause} ${resource.name}`);
}

it('finds slowness in series that began a minute before it', async () => {
  const young = (fault) => simulateSeries(fault, { history: 60, step: 15, onset: ALERT_AT - 10 });
  expect(await blame(young({ service: 'bank', kind: 'slow' }))).toEqual(['service-slow bank']);
  expect(await blame(young(undefined))).toEqual([]);
});

it("does not take a new counter's first, low rate for its usual traffic", async () => {
  const values = [null, 9, 20, 20, 20, 20, 20, 20, 20, 20];
  const all = simulateSeries({ service: 'bank', kind: 'slow' }, { history: 90 });
  expect(await blame(all.map((one) => (one.signal === 'traffic' ? { ...one, values } : one)))).toEqual([
    'service-slow bank',
  ]);
});
