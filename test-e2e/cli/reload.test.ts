// A running dod up or dod serve whose configuration is changed as the kubelet changes a mounted ConfigMap.
import { mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTestDatabase, startTestNats } from '@dod/servers/testing';
import { migrate } from '@dod/store';
import { afterAll, expect, it } from '@jest/globals';
import { eventually, startDod } from '../harness/index.ts';
import { createApiClient } from '../harness/system.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-reload-'));
const cleanUps: (() => unknown)[] = [() => rmSync(folder, { recursive: true })];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

/** Returns the mounted file, and a function that replaces its content. */
function mountConfigMap(first: object) {
  const volume = mkdtempSync(join(folder, 'volume-'));
  let versions = 0;
  function mount(config: object) {
    const version = `..v${++versions}`;
    mkdirSync(join(volume, version));
    writeFileSync(join(volume, version, 'dod.yaml'), JSON.stringify(config));
    symlinkSync(version, join(volume, '..data_tmp'));
    renameSync(join(volume, '..data_tmp'), join(volume, '..data'));
    rmSync(join(volume, `..v${versions - 1}`), { recursive: true, force: true });
  }
  mount(first);
  const file = join(volume, 'dod.yaml');
  symlinkSync('..data/dod.yaml', file);
  return { file, mount };
}

async function startServers() {
  const [nats, database] = await Promise.all([startTestNats(), createTestDatabase(migrate)]);
  cleanUps.push(nats.remove, database.remove);
  return { NATS_URL: nats.url, DATABASE_URL: database.url, DOD_ADMIN_TOKEN: 'admin', DOD_INGEST_TOKEN: 'ingest' };
}

it('applies a changed file, keeps the old one in place of a bad one, and loses no alert', async () => {
  const env = await startServers();
  const { file, mount } = mountConfigMap({});
  const dod = await startDod(['up', '--config', file, '--data-dir', join(folder, 'data')], { env });
  cleanUps.push(() => dod.stop());
  const api = createApiClient(dod.url);
  const get = async (path: string) => (await api('GET', path, undefined, 'admin')).body;

  let sent = 0;
  async function fire(labels: object = {}) {
    const alert = { status: 'firing', labels: { alertname: 'Lag', instance: 'db', n: `${sent++}`, ...labels } };
    const body = { alerts: [{ ...alert, startsAt: new Date() }] };
    expect((await api('POST', '/webhook/alertmanager', body, 'ingest')).status).toBe(202);
  }
  async function fireUntilLogged(message: string) {
    while (!dod.output.stderr.includes(message)) await fire();
  }

  const teams = [{ name: 'shop', rota: { members: ['new@example.com'] } }];
  mount({ teams });
  await fireUntilLogged('applied the changed configuration');
  await fire({ alertname: 'DiskFull', instance: 'web', team: 'shop' });
  await eventually(async () => expect((await get('/api/v1/incidents?team=shop')).total).toBe(1));

  mount({ procedures: { absent: { file: 'absent.md' } } });
  await fireUntilLogged('refused the changed configuration');
  expect(await get('/api/v1/overview')).toMatchObject({
    onDuty: [{ team: 'shop', person: 'new@example.com' }],
    warnings: expect.arrayContaining([expect.stringContaining('was refused')]),
  });
  expect(await get('/metrics')).toContain('dod_agent_config_refused 1');

  await eventually(async () => expect((await get('/api/v1/alerts?limit=1')).total).toBe(sent));
  expect((await dod.stop()).code).toBe(0);
});

it('follows each change under dod serve, and recovers from a bad one', async () => {
  const withOnDuty = (email: string) => ({ teams: [{ name: 'shop', rota: { members: [email] } }] });
  const { file, mount } = mountConfigMap(withOnDuty('one@example.com'));
  const dod = await startDod(['serve', 'console', '--config', file], { env: await startServers() });
  cleanUps.push(() => dod.stop());
  const get = async (path: string) => (await createApiClient(dod.url)('GET', path, undefined, 'admin')).body;
  const readOnDuty = async () => (await get('/api/v1/oncall')).items[0].primary;
  const waitForRefused = (value: number) =>
    eventually(async () =>
      expect(await get('/metrics')).toMatch(new RegExp(`^dod_agent_config_refused ${value}`, 'm')),
    );

  mount({ teams: 'shop' });
  await waitForRefused(1);
  expect(await readOnDuty()).toBe('one@example.com');

  mount(withOnDuty('two@example.com'));
  await eventually(async () => expect(await readOnDuty()).toBe('two@example.com'));
  await waitForRefused(0);
  expect((await dod.stop()).code).toBe(0);
});
