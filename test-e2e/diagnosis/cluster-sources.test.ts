import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { latestDiagnosis } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, runDod, startSystem } from '../harness/index.ts';
import { startKubectlGateway } from '../stand-ins/kubectl-gateway.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-sources-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content, { mode: 0o644 });
  return join(folder, name);
}

const reportOf = async (args: string[], env = {}) =>
  JSON.parse((await runDod(['diagnose', '--json', ...args], { env })).stdout);

describe('recordings', () => {
  it('replay to the same report, are private, and hold no secret', async () => {
    const cluster = await startKubernetes();
    const namespace = 'shop';
    cluster.badRollout({
      namespace,
      name: 'cart',
      container: {
        args: ['--password', 'planted-1'],
        env: [
          { name: 'DB_PASSWORD', value: 'planted-2' },
          { name: 'SETTINGS', valueFrom: { configMapKeyRef: { name: 'settings', key: 'url' } } },
        ],
      },
      logLine: 'panic: cannot parse postgres://app:planted-3@db',
    });
    cluster.patch('Deployment', namespace, 'cart', { metadata: { annotations: { note: 'planted-4' } } });
    cluster.put({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { namespace, name: 'settings' },
      data: { api_key: 'planted-5', url: 'x' },
    });
    const involvedObject = { kind: 'Deployment', namespace, name: 'cart' };
    cluster.put({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { namespace, name: 'e' },
      involvedObject,
      message: 'hook failed: token=planted-6',
    });

    const path = file('shop.json.gz', 'an earlier recording');
    const live = await reportOf(['deploy/cart', '-n', namespace, '--record', path], {
      KUBECONFIG: cluster.kubeconfig,
    }).finally(() => cluster.stop());
    expect(live.findings).toMatchObject([{ cause: 'app-error', fix: [{ type: 'rollback' }] }]);
    expect(await reportOf(['--from', path])).toEqual(live);
    expect(statSync(path).mode & 0o777).toBe(0o600);
    const text = gunzipSync(readFileSync(path)).toString();
    expect(text).toMatch(/hook failed/);
    expect(text).not.toContain('planted');
    expect(await reportOf(['--from', path, '-n', 'bank'])).toMatchObject({ status: 'partial', findings: [] });
  });

  it.each([
    ['is not JSON', () => 'NAME READY'],
    ['is wrong at "kubectl"', () => '{"items": []}'],
    ['is larger than 128 MB', () => Buffer.concat(Array(130).fill(gzipSync(Buffer.alloc(2 ** 20))))],
  ])('refuse a file that %s', async (why, content) => {
    expect(await runDod(['diagnose', '--from', file('bad', content())])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(why),
    });
  });
});

it("reads only a node's own pods when asked about it", async () => {
  const cluster = await startKubernetes();
  const conditions = [
    { type: 'Ready', status: 'Unknown', reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' },
  ];
  cluster.put({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'lost' }, spec: {}, status: { conditions } });
  await reportOf(['node/lost'], { KUBECONFIG: cluster.kubeconfig }).finally(() => cluster.stop());
  const reads = cluster.requests.filter(({ path }) => path.endsWith('/pods'));
  expect(reads.map(({ query }) => query.get('fieldSelector'))).toEqual(['spec.nodeName=lost']);
});

describe('a cluster behind a kubectl gateway', () => {
  const rows = Array.from({ length: 300 }, (_, index) => [`worker-${index}`, '1/1', 'Running', '0', '2d']);
  rows.push(['zeta', '0/1', 'InvalidImageName', '0', '9m']);
  let gateway;
  beforeAll(async () => {
    gateway = await startKubectlGateway(async (args) => {
      if (args.includes('locked')) return { code: 1, stdout: '', stderr: 'Error from server (Forbidden): not for you' };
      const seen = new Set(args.join(',').split(','));
      const table = [
        ['NAME', 'READY', 'STATUS', 'RESTARTS', 'AGE'],
        ...rows.filter(([name]) => !seen.has(`metadata.name!=${name}`)),
      ];
      const stdout = table.map((row) => row.map((cell) => cell.padEnd(19)).join('')).join('\n');
      return { code: 0, stdout: seen.has('pods') && seen.has('wide') ? stdout : '', stderr: '' };
    });
  });
  afterAll(() => gateway.stop());
  const config = (change = {}) => [
    '--config',
    file('dod.yaml', JSON.stringify({ clusters: [{ name: 'far', gateway: { ...gateway.address, ...change } }] })),
  ];

  it('is read past the cut and through a 429, and only ever read', async () => {
    gateway.exhaust();
    const report = await reportOf(['-n', 'shop', ...config()]);
    expect(report).toMatchObject({
      status: 'completed',
      findings: [{ cause: 'image-invalid', resource: { name: 'zeta' } }],
    });
    expect(
      report.recommendations.flatMap(({ command }) => command ?? []).filter((one) => !one.includes('--context far')),
    ).toEqual([]);
    expect(
      gateway.commands.filter(([verb, what]) => !/^(?:get|describe|logs)$/.test(verb) || what === 'secrets'),
    ).toEqual([]);
  }, 60_000);

  it('is tested by dod doctor', async () => {
    expect((await runDod(['doctor', ...config()])).stdout).toMatch(
      /ok +cluster far +connected through a kubectl gateway/,
    );
    expect((await runDod(['doctor', ...config({ token: 'wrong' })])).stdout).toMatch(/failed +cluster far .*the token/);
  });

  it('has its incidents diagnosed, with no kubeconfig', async () => {
    const system = await startSystem({
      services: ['ingest', 'correlate', 'diagnose'],
      config: { clusters: [{ name: 'far', gateway: gateway.address }] },
    });
    try {
      const labels = { alertname: 'Down', severity: 'critical', cluster: 'far', namespace: 'shop', pod: 'zeta' };
      await system.api('POST', '/webhook/alertmanager', {
        alerts: [{ status: 'firing', labels, startsAt: system.clock.now().toISOString() }],
      });
      await eventually(async () => {
        const diagnosis = await system.store.query((db) => latestDiagnosis(db, 'INC-1'));
        expect(diagnosis).toMatchObject({ findings: [{ cause: 'image-invalid' }] });
      });
    } finally {
      await system.stop();
    }
  }, 60_000);

  it('says why it could not be read', async () => {
    expect((await reportOf(['-n', 'locked', ...config()])).limitations).toEqual([
      expect.stringContaining('not for you'),
    ]);
    expect((await reportOf(config({ token: 'wrong' }))).limitations).toEqual([
      expect.stringContaining('does not accept the token'),
    ]);
    expect(await runDod(['diagnose', '--cluster', 'near', ...config()])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('has far'),
    });
  }, 60_000);
});
