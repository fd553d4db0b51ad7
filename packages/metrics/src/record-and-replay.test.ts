import { createRedactor } from '@dod/observations';
import { expect, it } from '@jest/globals';
import { createPrometheusReader } from './prometheus/reader.ts';
import { recordMetricSources, replayMetricSources } from './record-and-replay.ts';

const now = new Date('2027-03-01T10:00:00Z');
const redact = createRedactor('key');

async function listLimitations({ prometheus }, signal) {
  const reader = createPrometheusReader(prometheus, now, signal);
  await Promise.all([reader.instant('targets', 'up'), reader.rules(), reader.metricNames()]);
  return reader.listLimitations().map(({ en }) => en);
}

it.each([
  ['time ran out', AbortSignal.abort()],
  ['HTTP 503', new AbortController().signal],
])('replays the reads that failed with "%s" as failures', async (reason, signal) => {
  const fail = () => Promise.reject(new Error('HTTP 503'));
  const live = { redact, prometheus: { query: fail, rules: fail, metricNames: fail } };
  const recording = {};
  const recorder = recordMetricSources(live, now, (key, value) => Object.assign(recording, { [key]: value }));
  const expected = [`Prometheus did not give its metric names, its rules, targets: ${reason}`];
  expect(await listLimitations(recorder, signal)).toEqual(expected);
  const replay = replayMetricSources(recording, now, redact);
  expect(await listLimitations(replay, new AbortController().signal)).toEqual(expected);
});
