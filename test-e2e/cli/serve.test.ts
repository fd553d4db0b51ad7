import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTestDatabase, findFreePort, startTestNats } from '@dod/servers/testing';
import { migrate } from '@dod/store';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { DOD } from '../harness/dod-command.ts';
import { eventually, runDod, spawnDod, startDod } from '../harness/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-operate-'));
const cleanUps: (() => unknown)[] = [];
let nats;
let database;
let env;

beforeAll(async () => {
  [nats, database] = await Promise.all([startTestNats(), createTestDatabase(migrate)]);
  env = { NATS_URL: nats.url, DATABASE_URL: database.url };
});
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
});
afterAll(async () => {
  await Promise.all([nats.remove(), database.remove()]);
  rmSync(folder, { recursive: true });
});

function configFile(text: string) {
  const file = join(folder, 'dod.yaml');
  writeFileSync(file, text);
  return file;
}

describe('dod serve', () => {
  it.each([
    [['serve', 'ingest'], {}, 'ingest needs DOD_INGEST_TOKEN'],
    [['serve', 'console'], {}, 'console needs DOD_ADMIN_TOKEN'],
    [['serve', 'console'], { DOD_ADMIN_TOKEN: 'same', DOD_INGEST_TOKEN: 'same' }, 'must differ'],
    [['serve', 'correlate'], { DATABASE_URL: '' }, 'DATABASE_URL is not set'],
    [['serve', 'correlate'], { DATABASE_URL: 'db:5432' }, 'DATABASE_URL must look like postgres://'],
    [['serve', 'correlate'], { DOD_LOG_LEVEL: 'loud' }, 'DOD_LOG_LEVEL must be one of'],
    [['serve', 'corelate'], {}, 'Allowed choices are ingest, correlate'],
  ])('refuses %j with %j', async (args, extra, expected) => {
    const result = await runDod([...args, '--port', '0'], { env: { ...env, ...extra } });
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(expected) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  });

  it('refuses a database until dod migrate has run', async () => {
    const empty = await createTestDatabase();
    const options = { env: { ...env, DATABASE_URL: empty.url } };
    expect(await runDod(['serve', 'correlate', '--port', '0'], options)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Run: dod migrate'),
    });
    expect((await runDod(['migrate'], options)).stdout).toMatch(/^Applied \d+ migrations/);
    const dod = await startDod(['serve', 'correlate'], options);
    expect((await dod.stop()).code).toBe(0);
  });

  it('waits for NATS, healthy but not ready, and needs no database for ingest', async () => {
    await nats.stop();
    const dod = spawnDod(['serve', 'ingest', '--port', '0'], { env: { NATS_URL: nats.url, DOD_INGEST_TOKEN: 't' } });
    cleanUps.push(() => dod.stop());
    await eventually(() => dod.output.stderr.includes('waiting for a dependency'));
    const url = /"url":"([^"]+)"/.exec(dod.output.stderr)![1];
    expect([(await fetch(`${url}/health`)).status, (await fetch(`${url}/ready`)).status]).toEqual([200, 503]);
    await nats.start();
    await eventually(async () => expect((await fetch(`${url}/ready`)).status).toBe(200));
  });

  it('goes on when its log cannot be written', async () => {
    const port = await findFreePort();
    const dod = spawn(process.execPath, [DOD, 'serve', 'ingest', '--port', String(port)], {
      env: { NATS_URL: nats.url, DOD_INGEST_TOKEN: 't' },
      stdio: ['ignore', 'ignore', openSync(configFile(''), 'r')],
    });
    cleanUps.push(() => dod.kill());
    await eventually(async () => expect((await fetch(`http://127.0.0.1:${port}/ready`)).status).toBe(200));
  });
});

it('dod up uses the servers and tokens that it is given', async () => {
  const data = join(folder, 'data');
  const dod = await startDod(['up', '--data-dir', data], { env: { ...env, DOD_ADMIN_TOKEN: 'given-admin-token' } });
  cleanUps.push(() => dod.stop());
  const response = await fetch(`${dod.url}/api/v1/incidents`, {
    headers: { authorization: 'Bearer given-admin-token' },
  });
  expect(response.status).toBe(200);
  expect(['postgres', 'nats', 'admin-token'].filter((name) => existsSync(join(data, name)))).toEqual([]);
});
