import { createRedactor } from '@dod/observations';
import { expect, it } from '@jest/globals';
import { findFaultyService } from './index.ts';
import { ALERT_AT, NOW, ONSET, simulateRequests } from './testing/simulate.ts';

/** The pods of `stock` each write one line a second, from the given times. */
async function diagnose(starts, lineAt) {
  const logs = starts.map((start) => {
    const times = Array.from({ length: NOW - start }, (_, index) => start + index);
    return { lines: times.map((time) => lineAt(time, start)), times: times.map((time) => time * 1000) };
  });
  const resource = { kind: 'Deployment', name: 'stock' };
  const { findings } = await findFaultyService({
    now: new Date(NOW * 1000),
    alerts: [{ labels: { alertname: 'Degraded', service: 'web' }, startsAt: new Date(ALERT_AT * 1000).toISOString() }],
    cluster: Promise.resolve({ workloads: [{ resource, pods: [], readyPods: [], services: [], calls: [], logs }] }),
    redact: createRedactor('key'),
    recording: { traces: simulateRequests(undefined).traces },
  });
  return findings;
}
const [ERROR, USUAL] = ['ERROR The count is negative', 'INFO Counted the stock'];

it("finds a line that appeared in the pods' logs", async () => {
  const findings = await diagnose([ONSET - 300, ONSET - 200], (time) => (time >= ONSET && time % 2 ? ERROR : USUAL));
  expect(findings).toMatchObject([{ cause: 'code-fault', resource: { name: 'stock' } }]);
  expect(findings[0].rootCause.en).toContain('The count is negative');
});

it.each([ONSET - 40, ONSET])('does not take the start of a log at %d for a change', async (late) => {
  expect(await diagnose([ONSET - 300, late], (time, start) => (start === late && time % 2 ? ERROR : USUAL))).toEqual(
    [],
  );
});
