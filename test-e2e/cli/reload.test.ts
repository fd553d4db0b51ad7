// A running dod up whose configuration is changed as the kubelet changes a mounted ConfigMap.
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

let versions = 0;
function mount(config: object) {
  const version = `..v${++versions}`;
  mkdirSync(join(folder, version));
  writeFileSync(join(folder, version, 'dod.yaml'), JSON.stringify(config));
  symlinkSync(version, join(folder, '..data_tmp'));
  renameSync(join(folder, '..data_tmp'), join(folder, '..data'));
}

it('applies a changed file, keeps the old one in place of a bad one, and loses no alert', async () => {
  const [nats, database] = await Promise.all([startTestNats(), createTestDatabase(migrate)]);
  cleanUps.push(nats.remove, database.remove);
  const file = join(folder, 'dod.yaml');
  mount({});
  symlinkSync('..data/dod.yaml', file);
  const env = { NATS_URL: nats.url, DATABASE_URL: database.url, DOD_ADMIN_TOKEN: 'admin', DOD_INGEST_TOKEN: 'ingest' };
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
