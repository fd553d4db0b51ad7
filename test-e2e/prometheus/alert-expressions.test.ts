// Alerts are explained from their own expressions, on a real Prometheus and with no cluster.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findLatestDiagnosis } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, runDod, startSystem } from '../harness/index.ts';
import { startBackfilledPrometheus } from '../lab/backfilled-prometheus.ts';
import { APPLICATION_CASES } from './alerts/applications.ts';
import { flat, GIB, NOW, step } from './alerts/case.ts';
import { INFRASTRUCTURE_CASES } from './alerts/infrastructure.ts';

const CASES = [...APPLICATION_CASES, ...INFRASTRUCTURE_CASES];
const ofBusyHost = (metric: string, mountpoint: string) => `${metric}{instance="busy:9100",mountpoint="${mountpoint}"}`;
/** Two full disks, of which one has a second alert, and too little memory. */
const BUSY_HOST = {
  gauges: {
    ...Object.fromEntries(
      ['/var', '/srv'].flatMap((mountpoint) => [
        [ofBusyHost('node_filesystem_avail_bytes', mountpoint), step(50 * GIB, mountpoint === '/var' ? GIB : 4 * GIB)],
        [ofBusyHost('node_filesystem_size_bytes', mountpoint), flat(100 * GIB)],
      ]),
    ),
    'node_memory_MemAvailable_bytes{instance="busy:9100"}': step(8 * GIB, GIB / 8),
  },
  rules: [
    { alert: 'BusyDiskLow', expr: `node_filesystem_avail_bytes{instance="busy:9100"} < ${5 * GIB}` },
    { alert: 'BusyDiskFull', expr: `node_filesystem_avail_bytes{instance="busy:9100"} < ${2 * GIB}` },
    { alert: 'BusyMemory', expr: `node_memory_MemAvailable_bytes{instance="busy:9100"} < ${GIB}` },
  ].map((rule) => ({ ...rule, labels: { team: 'busy' } })),
};
const graphLink = (expr: string) => `/graph?${new URLSearchParams({ 'g0.expr': expr })}&g0.tab=1`;
let prometheus;
let folder;

beforeAll(async () => {
  const groups = CASES.map(({ alert, expr, labels, records = [] }) => ({
    name: alert,
    rules: [...records, { alert, expr, labels: { severity: 'warning', ...labels } }],
  }));
  folder = await mkdtemp(join(tmpdir(), 'dod-alerts-'));
  prometheus = await startBackfilledPrometheus(
    [...CASES, BUSY_HOST, { gauges: { 'up{job="node",instance="n6:9100"}': step(1, 0) } }],
    [...groups, { name: 'busy', rules: [...BUSY_HOST.rules, { alert: 'MachineDown', expr: 'up{job="node"} == 0' }] }],
    NOW,
  );
}, 120_000);
afterAll(() => Promise.all([prometheus?.stop(), rm(folder, { recursive: true })]));

async function runDiagnose(args: string[]) {
  const { stdout, stderr } = await runDod(['diagnose', '--json', ...args], { env: { KUBECONFIG: '', HOME: folder } });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

async function diagnose(args: string[], settings = {}) {
  const config = join(folder, 'dod.yaml');
  await writeFile(config, JSON.stringify({ prometheus: { url: prometheus.url }, ...settings }));
  return runDiagnose([...args, '--config', config]);
}

describe('dod diagnose with Prometheus alone', () => {
  it('carries the chart and the breakdown, and replays them from a recording', async () => {
    const file = join(folder, 'recording.json.gz');
    const report = await diagnose(['SlowCheckout', '--record', file]);
    const [chart] = report.context.charts;
    expect(chart).toMatchObject({
      unit: 'seconds',
      threshold: { operator: '>', value: 1 },
      breakdown: { label: 'pod' },
    });
    expect(chart.breakdown.values.map(({ accountsForChange }) => accountsForChange)).toEqual([true, false, false]);
    expect(Math.abs(Date.parse(chart.onset) / 1000 - (NOW - 1200))).toBeLessThanOrEqual(90);
    expect(chart.series[0].values.at(-1)).toBeGreaterThan(1);
    expect(await runDiagnose(['--from', file])).toEqual(report);
  });

  it("asks a team's own questions, and keeps them in a recording", async () => {
    const question = {
      query: 'queue_depth > 1000',
      says: '{queue} holds {value} jobs.',
      cause: 'queue-stalled',
      advice: 'Drain it',
      command: 'drain {queue}',
    };
    const settings = {
      metric_checks: [{ metrics: 'queue_.*', kind: 'Queue', labels: ['queue'], questions: [question] }],
    };
    const file = join(folder, 'checks.json');
    const report = await diagnose(['QueueDeep', '--record', file], settings);
    expect(report.findings[0]).toMatchObject({
      cause: 'queue-stalled',
      resource: { kind: 'Queue' },
      rootCause: expect.stringMatching(/holds \d+ jobs/),
    });
    expect(report.recommendations[0].command).toBe(`drain 'say "hi"\\'`);
    expect(await runDiagnose(['--from', file])).toEqual(report);
  });

  it('gives each fault of one host one finding', async () => {
    const { findings } = await diagnose(['busy']);
    const faults = findings.map(
      ({ cause, rootCause }) => `${cause} ${/mountpoint=(\/\w+)/.exec(rootCause)?.[1] ?? ''}`,
    );
    expect(faults.sort()).toEqual(['disk-full /srv', 'disk-full /var', 'memory-exhausted ']);
    const signatures = (await diagnose(['BusyDiskLow'])).findings.map(({ signature }) => signature);
    expect(signatures.sort()).toEqual([expect.stringMatching(/Low:\/srv$/), expect.stringMatching(/Low:\/var$/)]);
  });

  it('calls a machine that cannot be scraped a host, as its other alerts do', async () => {
    expect((await diagnose(['MachineDown'])).findings).toMatchObject([{ resource: { kind: 'Host', name: 'n6' } }]);
  });

  it('says which alerts it left out', async () => {
    expect(await diagnose([])).toMatchObject({
      status: 'partial',
      limitations: expect.arrayContaining([expect.stringMatching(/were not explained/)]),
    });
  });
});

describe('the diagnose service with Prometheus alone', () => {
  const ratio =
    'sum(rate(payments_total{status="failed"}[$__rate_interval])) / sum(rate(payments_total[$__rate_interval]))';
  const rule = {
    condition: 'C',
    data: [
      { refId: 'A', relativeTimeRange: { from: 300, to: 0 }, model: { expr: ratio } },
      { refId: 'B', model: { type: 'reduce', reducer: 'mean', expression: 'A' } },
      {
        refId: 'C',
        model: { type: 'threshold', expression: 'B', conditions: [{ evaluator: { type: 'gt', params: [0.05] } }] },
      },
    ],
  };
  const grafana = createServer(({ url, headers }, response) =>
    url === '/api/v1/provisioning/alert-rules/abc' && headers.authorization === 'Bearer t'
      ? response.end(JSON.stringify(rule))
      : response.writeHead(403).end(),
  );
  let system;
  let firing;
  let incidents = 0;

  beforeAll(async () => {
    await new Promise<void>((resolve) => grafana.listen(0, '127.0.0.1', resolve));
    const config = {
      prometheus: { url: prometheus.url },
      grafana: { url: `http://127.0.0.1:${(grafana.address() as any).port}`, token: 't' },
    };
    firing = ((await (await fetch(`${prometheus.url}/api/v1/alerts`)).json()) as any).data.alerts;
    system = await startSystem({ services: ['ingest', 'correlate', 'diagnose'], config });
  });
  afterAll(() => {
    grafana.close().closeAllConnections();
    return system?.stop();
  });

  async function fire(labels: object, link: string): Promise<any> {
    const alert = {
      status: 'firing',
      labels,
      generatorURL: `http://127.0.0.1:1${link}`,
      startsAt: new Date((NOW - 600) * 1000),
    };
    await system.api('POST', '/webhook/alertmanager', { alerts: [alert] });
    const id = `INC-${++incidents}`;
    return eventually(async () => (await system.store.query((db) => findLatestDiagnosis(db, id))) ?? false);
  }

  it.each(CASES)('explains $alert', async ({ alert, expr, cause, says, never = /NaN|undefined/ }) => {
    const { status, limitations, findings } = await fire(
      firing.find(({ labels }) => labels.alertname === alert).labels,
      graphLink(expr),
    );
    expect({ status, limitations, cause: findings[0]?.cause }).toEqual({ status: 'completed', limitations: [], cause });
    for (const words of says) expect(findings[0].rootCause).toMatch(words);
    expect(findings[0].rootCause).not.toMatch(never);
    expect(findings[0].evidence.length).toBeGreaterThan(1);
  });

  const { expr } = APPLICATION_CASES[0];
  it.each([
    ['VmUi', `/vmui/#${graphLink(expr)}`],
    ['Grafana', '/alerting/grafana/abc/view?orgId=1'],
    ['Explore', `/explore?${new URLSearchParams({ left: JSON.stringify({ queries: [{ expr }] }) })}`],
    ['PaymentFailures', '/vmalert/alert?group_id=1&alert_id=2'],
  ])('explains the alert %s from its link', async (name, link) => {
    expect(await fire({ alertname: name, severity: 'warning', env: 'linked' }, link)).toMatchObject({
      status: 'completed',
      findings: [{ rootCause: expect.stringMatching(/5%.*channel=wallet/) }],
    });
  });

  it.each([
    ['Refused', '/alerting/grafana/other/view', /Grafana did not give .* 403/],
    ['Elsewhere', '/graph?g0.expr=not_here+%3E+1', /gives no series/],
    ['Broken', '/graph?g0.expr=sum%28+%3E+1', /parse error/],
  ])('claims nothing about the alert %s', async (name, link, why) => {
    expect(await fire({ alertname: name, severity: 'warning', env: 'linked' }, link)).toMatchObject({
      status: 'partial',
      findings: [],
      limitations: expect.arrayContaining([expect.stringMatching(why)]),
    });
  });
});
