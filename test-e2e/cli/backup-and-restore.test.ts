import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSecretCipher } from '@dod/observations';
import { procedureRuns, runs } from '@dod/store';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, type OnCallSystem, runDod, startDod, startOnCallSystem } from '../harness/index.ts';
import { queryDatabase } from '../harness/isolated-services.ts';
import { createApiClient } from '../harness/system.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-backup-'));
const [file, data] = [join(folder, 'night one.dump'), join(folder, 'data')];

let system: OnCallSystem;
let token: string;
beforeAll(async () => {
  system = await startOnCallSystem();
  token = await system.token('viewer@example.com', 'viewer');
  await system.fire({ alertname: '磁盘已满', severity: 'critical' });
  await system.actOnIncident('ack', { reason: "It's mine." });
  await system.waitUntilIdle();
  await system.store.query(async (db) => {
    const sealedSecrets = createSecretCipher('test-redaction-key').encrypt({ PASSWORD: 'hunter2' });
    await db.insert(runs).values({ id: 'run-waiting', status: 'waiting', startedAt: new Date() });
    await db.insert(procedureRuns).values({ runId: 'run-waiting', binding: {}, role: 'admin', sealedSecrets });
  });
});
afterAll(async () => {
  await system.stop();
  rmSync(folder, { recursive: true });
});

it('backs up a running system to a private file, and never replaces one', async () => {
  const env = { DATABASE_URL: system.databaseUrl };
  const stdout = expect.stringMatching(/Also keep .*DOD_INGEST_TOKEN, DOD_REDACTION_KEY.*\n.*: run-waiting/);
  expect(await runDod(['backup', file], { env })).toMatchObject({ code: 0, stdout, stderr: '' });
  expect(existsSync(`${file}.keys`)).toBe(false);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await runDod(['backup', file], { env })).toMatchObject({ code: 1, stderr: expect.stringContaining('exists') });
  expect((await runDod(['restore', file], { env })).stderr).toContain('already holds data');
});

it("refuses another program's dump before it makes a database", async () => {
  const foreign = join(folder, 'foreign.dump');
  writeFileSync(foreign, readFileSync(file, 'latin1').replaceAll('incidents', 'customers'), 'latin1');
  const { code, stderr } = await runDod(['restore', foreign, '--data-dir', data]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('not a whole backup of dod-agent')]);
  expect(existsSync(data)).toBe(false);
});

it('restores nothing of a backup that was cut short, and all of a whole one', async () => {
  const cut = join(folder, 'cut.dump');
  writeFileSync(cut, readFileSync(file).subarray(0, -300));
  expect((await runDod(['restore', cut, '--data-dir', data])).stderr).toContain('Nothing was restored');
  const stdout = expect.stringMatching(/No keys file came with the backup.*: run-waiting/s);
  expect(await runDod(['restore', file, '--data-dir', data])).toMatchObject({ code: 0, stdout, stderr: '' });

  writeFileSync(join(data, 'redaction-key'), 'test-redaction-key');
  writeFileSync(join(data, 'ingest-token'), system.ingestToken);
  const dod = await startDod(['up', '--data-dir', data]);
  try {
    const api = createApiClient(dod.url);
    const get = async (path) => (await api('GET', `/api/v1${path}`, undefined, token)).body;
    const { alerts, history, state } = await system.getIncident();
    expect(await get('/incidents/INC-1')).toMatchObject({ alerts, history, state });
    expect(await get('/pause')).toMatchObject({ paused: true });
    const { databaseUrl } = JSON.parse(readFileSync(join(data, 'running.json'), 'utf8'));
    const open = "select from pg_proc where prosecdef and has_function_privilege('public', oid, 'execute')";
    expect((await queryDatabase(databaseUrl, open)).rowCount).toBe(0);
    await api('POST', '/webhook/generic', { labels: { alertname: 'Later' } });
    await eventually(async () => expect(await get('/incidents/INC-2')).toMatchObject({ title: 'Later' }));
  } finally {
    await dod.stop();
  }
});

it('backs up a data folder that is not in use, and says so of one that holds nothing', async () => {
  expect((await runDod(['backup', join(folder, 'cold.dump'), '--data-dir', data])).code).toBe(0);
  expect(readFileSync(join(folder, 'cold.dump'), 'latin1')).toMatch(/^PGDMP/);
  expect((await runDod(['backup', join(folder, 'none.dump')])).stderr).toContain('holds no database');
});

it('restores the tokens and the key that were saved beside a backup, so that a waiting run can go on', async () => {
  const [cold, restored] = [join(folder, 'cold.dump'), join(folder, 'restored')];
  expect(statSync(`${cold}.keys`).mode & 0o777).toBe(0o600);
  const wrongKeys = await runDod(['restore', cold, '--data-dir', restored, '--keys', file]);
  expect([wrongKeys.stderr, existsSync(restored)]).toEqual([expect.stringContaining('sets none of'), false]);

  const { stdout } = await runDod(['restore', cold, '--data-dir', restored, '--json']);
  expect(JSON.parse(stdout)).toEqual({ file: cold, missingKeys: [], warnings: [] });
  const readKeys = (from: string) =>
    ['admin-token', 'ingest-token', 'redaction-key'].map((name) => readFileSync(join(from, name), 'utf8').trim());
  expect(readKeys(restored)).toEqual(readKeys(data));
});

it('names the password that a data folder has lost, and makes no new one', async () => {
  const password = join(data, 'server-password');
  rmSync(password);
  expect((await runDod(['up', '--port', '0', '--data-dir', data])).stderr).toContain(`${password} is missing`);
  expect(existsSync(password)).toBe(false);
});
