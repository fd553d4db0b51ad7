import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findLatestDiagnosis } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, runDod, startSystem } from '../harness/index.ts';
import { startKubectlGateway } from '../stand-ins/kubectl-gateway.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-sources-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content, { mode: 0o644 });
  return join(folder, name);
}

const reportOf = async (args: string[], env = {}) =>
  JSON.parse((await runDod(['diagnose', '--json', ...args], { env })).stdout);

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

  it('is read in full despite truncated output and a 429, and is never written to', async () => {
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
        const diagnosis = await system.store.query((db) => findLatestDiagnosis(db, 'INC-1'));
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
