// The faulty service is found from request metrics on a real Prometheus, with no cluster. Each case has a namespace,
// and all of them use the same names of services.
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { startBackfilledPrometheus } from '../lab/backfilled-prometheus.ts';
import { EXPORTERS, exportHistory, ONSET, stepUp } from './service-histories.ts';

const NOW = Math.floor(Date.now() / 1000);
const slow = { latency: stepUp(0.02, 0.5) };
const during = (isRunning, curve) => (minutes) => (isRunning(minutes) ? curve(minutes) : undefined);

/** `web` calls `orders`, which calls `bank`. The pods of `bank` are given, and what the others feel of them. */
const CASES = [
  ...Object.keys(EXPORTERS).flatMap((exporter) => [
    { exporter, bank: [slow], delay: 0.48, cause: 'service-slow', says: /bank.*from [12]\d ms to [45]\d\d ms/ },
    { exporter, bank: [{ errors: stepUp(0, 0.4) }], fails: 0.05, cause: 'service-errors', says: /0% to [34]\d%/ },
  ]),
  { exporter: 'istio', bank: [{}], delay: 0.3, cause: 'network-delay', says: /orders's mean latency of calls to bank/ },
  { exporter: 'otel', bank: [{ ...slow, cores: stepUp(0.1, 2) }], delay: 0.48, cause: 'cpu-saturated', says: /cores/ },
  { exporter: 'otel', bank: [{}, slow, {}], delay: 0.16, cause: 'pod-degraded', says: /Only pod bank-1 .* other 2/ },
  {
    exporter: 'otel',
    bank: [{ ...slow, traffic: stepUp(10, 40) }],
    delay: 0.48,
    cause: 'traffic-surge',
    says: /from [\d.]+\/s to [34]\d\/s/,
  },
  {
    exporter: 'otel',
    bank: [
      { latency: during((minutes) => minutes < ONSET, stepUp(0.02)) },
      { version: 'v2', latency: during((minutes) => minutes >= ONSET, stepUp(0.5)) },
    ],
    delay: 0.48,
    cause: 'bad-release',
    says: /version v2 of bank/,
  },
].map((one, index) => ({ ...one, namespace: `case-${index}` }));

function listHistories({ exporter, namespace, bank, delay = 0, fails = 0 }) {
  const waiting = (name, usual, callee, seen) => ({
    name,
    pod: `${name}-0`,
    latency: stepUp(usual, usual + delay),
    errors: stepUp(0, fails),
    calls: { [callee]: stepUp(seen, seen + delay) },
  });
  return [
    waiting('web', 0.3, 'orders', 0.1),
    waiting('orders', 0.1, 'bank', 0.021),
    ...bank.map((pod, index) => ({ name: 'bank', pod: `bank-${index}`, latency: stepUp(0.02), ...pod })),
  ].map((service) => exportHistory(EXPORTERS[exporter], { namespace, ...service }));
}

let prometheus;
let folder;
beforeAll(async () => {
  const quiet = { exporter: 'istio', namespace: 'quiet', bank: [{}] };
  const custom = { gauges: { 'wait_seconds{service="ledger",namespace="custom"}': slow.latency } };
  const rules = [...CASES, quiet, { namespace: 'custom' }].map(({ namespace }) => ({
    alert: 'Degraded',
    expr: 'vector(1)',
    labels: { namespace, service: namespace === 'custom' ? 'ledger' : 'web' },
  }));
  folder = await mkdtemp(join(tmpdir(), 'dod-services-'));
  prometheus = await startBackfilledPrometheus(
    [...[...CASES, quiet].flatMap(listHistories), custom],
    [{ name: 'all', rules }],
    NOW,
  );
}, 120_000);
afterAll(() => Promise.all([prometheus?.stop(), rm(folder, { recursive: true })]));

async function runDiagnose(args) {
  const { stdout, stderr } = await runDod(['diagnose', '--json', ...args], { env: { KUBECONFIG: '' } });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

/** It also checks that a replay, which has no configuration, gives the same findings. */
async function diagnose(namespace, settings = {}, isReplayed = false) {
  const [config, file] = [join(folder, 'dod.yaml'), join(folder, 'recording.json')];
  await writeFile(config, JSON.stringify({ prometheus: { url: prometheus.url, ...settings } }));
  const report = await runDiagnose(['-n', namespace, '--config', config, '--record', file]);
  const replay = isReplayed ? await runDiagnose(['-n', namespace, '--from', file]) : report;
  expect(replay.findings).toEqual(report.findings);
  return report;
}

it.each(CASES)('finds $cause from $exporter', async ({ namespace, cause, says, exporter }) => {
  const { findings, limitations, context } = await diagnose(namespace, {}, cause === 'pod-degraded');
  expect([findings[0], limitations]).toMatchObject([{ cause, resource: { namespace, name: 'bank' } }, []]);
  expect(findings[0].rootCause).toMatch(says);
  expect(context.callPath).toEqual(EXPORTERS[exporter].call ? ['web', 'orders', 'bank'] : ['bank']);
});

it('blames no service of a quiet namespace for the faults of its namesakes', async () => {
  const { findings } = await diagnose('quiet');
  expect(findings.filter(({ cause }) => !cause.startsWith('metric-'))).toEqual([]);
});

it('reads configured queries', async () => {
  const { findings } = await diagnose(
    'custom',
    { request_queries: [{ signal: 'latency', query: 'wait_seconds' }] },
    true,
  );
  expect(findings[0]).toMatchObject({ cause: 'service-slow', resource: { name: 'ledger' } });
});

/** A trace each 20 seconds, in which `web` stops calling `bank` at the onset. */
function writeTrace(time, isTempo) {
  const toId = (value, digits) => {
    const hex = value.toString(16).padStart(digits, '0');
    return isTempo ? Buffer.from(hex, 'hex').toString('base64') : hex;
  };
  const services = time < NOW + ONSET * 60 ? ['web', 'bank'] : ['web'];
  return services.map((service, index) => ({
    resource: { attributes: [{ key: 'service.name', value: { stringValue: service } }] },
    scopeSpans: [
      {
        spans: [
          {
            traceId: toId(time, 32),
            spanId: toId(index + 1, 16),
            parentSpanId: index > 0 ? toId(index, 16) : undefined,
            name: `POST /${service}`,
            kind: isTempo ? 'SPAN_KIND_SERVER' : 2,
            startTimeUnixNano: `${time}000000000`,
            endTimeUnixNano: `${time}010000000`,
          },
        ],
      },
    ],
  }));
}

function answerTraceQuery({ pathname, searchParams: query }) {
  const listTimes = (start, end, limit) =>
    Array.from({ length: Number(limit) }, (_, index) => Math.floor(end / 20 - index) * 20).filter(
      (time) => time >= start,
    );
  if (pathname === '/api/search') {
    const times = listTimes(...['start', 'end', 'limit'].map((name) => query.get(name)));
    return { traces: times.map((time) => ({ traceID: time.toString(16) })) };
  }
  if (pathname !== '/api/v3/traces') return { batches: writeTrace(Number.parseInt(pathname.slice(-32), 16), true) };
  const [start, end] = ['min', 'max'].map((bound) => Date.parse(query.get(`query.start_time_${bound}`)) / 1000);
  const times = listTimes(start, end, query.get('query.num_traces'));
  return { result: { resourceSpans: times.flatMap((time) => writeTrace(time, false)) } };
}

it.each(['tempo', 'jaeger'])(
  'finds a call that vanished in %s, and goes on without it when it is down',
  async (type) => {
    const server = createServer(({ url }, response) =>
      response.end(JSON.stringify(answerTraceQuery(new URL(url, 'http://store')))),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const settings = { trace_store: { type, url: `http://127.0.0.1:${server.address().port}` } };
    try {
      const { findings } = await diagnose('quiet', settings, true);
      expect(findings[0]).toMatchObject({ cause: 'code-fault', resource: { name: 'web' } });
      expect(findings[0].rootCause).toContain('the call to bank (POST /bank) is in 0 of');
      server.removeAllListeners('request').on('request', (_, response) => response.writeHead(503).end());
      const partial = await diagnose(CASES[0].namespace, settings);
      expect(partial).toMatchObject({ status: 'partial', limitations: [expect.stringContaining('answered 503')] });
      expect(partial.findings[0].resource.name).toBe('bank');
    } finally {
      server.close();
    }
  },
);
