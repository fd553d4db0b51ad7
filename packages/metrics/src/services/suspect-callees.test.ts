import { createRedactor } from '@dod/observations';
import { text } from '@dod/runtime';
import { expect, it } from '@jest/globals';
import { createPrometheusReader } from '../prometheus/reader.ts';
import { findFaultyService } from './index.ts';
import { ALERT_AT, NOW, ONSET, simulateSeries } from './testing/simulate.ts';

const toDate = (seconds) => new Date(seconds * 1000);

function workload(name, facts = {}) {
  const resource = { kind: 'Deployment', namespace: 'shop', name };
  return { resource, target: resource, pods: [`${name}-0`], readyPods: [], services: [], calls: [], ...facts };
}

/** `bank` has the fault, and calls `callees`. Transactions in the MySQL of the pod `ledger-0` wait from `lockedAt`. */
async function diagnose(kind, callees, lockedAt = Infinity) {
  const labels = { namespace: 'shop', pod: 'ledger-0', instance: 'ledger:9104' };
  const server = {
    metricNames: async () => ['mysql_global_status_queries'],
    rules: async () => [],
    query: async (query, _signal, at) =>
      query.startsWith('count by') || (query.includes('row_lock_current_waits') && at >= lockedAt)
        ? [{ labels, samples: [[at, '9']] }]
        : [],
  };
  const bank = workload('bank', { calls: callees.map(({ resource }) => resource) });
  const { findings, callPath } = await findFaultyService({
    now: toDate(NOW),
    alerts: [{ labels: { alertname: 'Degraded', service: 'web' }, startsAt: toDate(ALERT_AT).toISOString() }],
    cluster: Promise.resolve({ workloads: [bank, ...callees] }),
    prometheus: createPrometheusReader(server, toDate(NOW), new AbortController().signal),
    redact: createRedactor('key'),
    recording: { series: simulateSeries({ service: 'bank', kind }) },
  });
  return { ...findings[0], callPath };
}

it('follows slowness to new lock waits in a database that the service uses', async () => {
  const found = await diagnose('slow', [workload('ledger')], ONSET);
  expect(found).toMatchObject({ cause: 'database-locks', certainty: 'likely', resource: { name: 'ledger' } });
  expect(found.callPath).toEqual(['web', 'orders', 'bank', 'ledger']);
  expect(found.rootCause.en).toMatch(/ledger, which bank uses: bank's mean latency rose .* 9 transactions are waiting/);
});

it.each([
  ['were there before', 'slow', 'ledger', 0],
  ['are in a database that it does not use', 'slow', 'archive', ONSET],
  ['did not slow it', 'errors', 'ledger', ONSET],
  ['came with a shortage of its own CPU', 'cpu', 'ledger', ONSET],
])('does not blame lock waits that %s', async (_why, kind, callee, lockedAt) => {
  expect((await diagnose(kind, [workload(callee)], lockedAt)).resource.name).toBe('bank');
});

it.each([
  [[ONSET - 40], true],
  [[ONSET - 40, ONSET - 900], true],
  [[ONSET - 40, ONSET - 50], false],
  [[ONSET + 100], false],
])('names a callee only if it alone was released just before the errors: %j', async (times, isNamed) => {
  const callees = times.map((at, index) =>
    workload(`rates${index}`, { rollout: { number: 7, previous: 6, at: toDate(at), change: text('', '') } }),
  );
  const { resource, rootCause, advice, fix } = await diagnose('errors', callees);
  expect([resource.name, fix]).toEqual(['bank', undefined]);
  expect(rootCause.en.includes('just after rates0')).toBe(isNamed);
  expect(advice.some(({ action }) => action.en.includes('release of rates0'))).toBe(isNamed);
});
