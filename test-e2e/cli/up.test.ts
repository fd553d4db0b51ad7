import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { eventually, runDod, startDod } from '../harness/index.ts';

// A private parent, which root's Postgres cannot enter, and a path too long for a socket.
const parent = mkdtempSync(join(tmpdir(), 'dod-up-'));
const folder = join(parent, `it's "my" data ${'x'.repeat(120)}`);
const read = (name: string) => readFileSync(join(folder, name), 'utf8').trim();
const pidOf = (server: string) => Number.parseInt(read(`${server}.pid`), 10);
const up = () => startDod(['up', '--data-dir', folder]);

let dod: Awaited<ReturnType<typeof up>>;
beforeAll(async () => {
  dod = await up();
});
afterAll(async () => {
  await dod.stop();
  rmSync(parent, { recursive: true });
});

function snippet() {
  return parse(/^route:.*?\n\n/ms.exec(dod.output.stdout)![0]);
}

/** Posts an alert as the printed receiver would. */
async function fire(alertname: string) {
  const [{ url, http_config }] = snippet().receivers[0].webhook_configs;
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Bearer ${http_config.authorization.credentials}`, 'content-type': 'application/json' },
    body: JSON.stringify({ alerts: [{ status: 'firing', labels: { alertname }, startsAt: new Date() }] }),
  });
  expect(response.status).toBe(202);
}

async function storedAlerts() {
  const headers = { authorization: `Bearer ${read('admin-token')}` };
  return (await fetch(`${dod.url}/api/v1/alerts`, { headers })).text();
}

/** Returns a check that neither of the servers that run now listens any more. */
function serversGone() {
  const { databaseUrl, natsUrl } = JSON.parse(read('running.json'));
  const listens = (url: string) =>
    new Promise((resolve) => {
      const socket = connect(Number(new URL(url).port), '127.0.0.1', () => resolve(Boolean(socket.destroy())));
      socket.on('error', () => resolve(false));
    });
  return async () => !(await listens(databaseUrl)) && !(await listens(natsUrl));
}

describe('a first start', () => {
  it('prints its address and where the admin token is, and keeps its secrets private', () => {
    expect(dod.output.stdout).toContain(`Dashboard    ${dod.url}`);
    expect(dod.output.stdout).toContain(join(folder, 'admin-token'));
    expect(dod.output.stdout + dod.output.stderr).not.toContain(read('admin-token'));
    for (const name of ['admin-token', 'ingest-token', 'redaction-key', 'server-password', 'running.json']) {
      expect(statSync(join(folder, name)).mode & 0o777).toBe(0o600);
    }
    expect(statSync(parent).mode & 0o777).toBe(0o700);
  });

  it('says that nobody is paged and no cluster is read', () => {
    expect(dod.output.stdout).toMatch(/No notification channel is configured.*\n.*No cluster is configured/);
  });

  const withAmtool = spawnSync('amtool', ['--version']).error ? it.skip : it;
  withAmtool('prints a route that leaves existing paging as it was', () => {
    const { route, receivers } = snippet();
    const [ours, last] = route.routes;
    const file = join(parent, 'alertmanager.yml');
    const routes = [ours, { receiver: 'database', matchers: ['team="db"'] }, last];
    const theirs = [{ name: 'pager' }, { name: 'database' }];
    writeFileSync(file, stringify({ route: { receiver: 'pager', routes }, receivers: [...theirs, ...receivers] }));
    const amtool = (...args: string[]) => execFileSync('amtool', args, { encoding: 'utf8', stdio: 'pipe' }).trim();
    const receiversOf = (label: string) => amtool('config', 'routes', 'test', `--config.file=${file}`, label);

    /* oxlint-disable jest/no-standalone-expect */
    expect(amtool('check-config', file)).toContain('SUCCESS');
    expect(receiversOf('team=db')).toBe('dod-agent,database');
    expect(receiversOf('team=web')).toBe('dod-agent,pager');
    expect(receiversOf('alertname=Watchdog')).toBe('dod-agent,pager');
    /* oxlint-enable jest/no-standalone-expect */
  });

  it('is found by dod doctor', async () => {
    const { code, stdout } = await runDod(['doctor', '--json'], { env: { DOD_DATA_DIR: folder } });
    const statuses = Object.fromEntries(JSON.parse(stdout).checks.map(({ name, status }) => [name, status]));
    expect(statuses).toMatchObject({ postgres: 'ok', nats: 'ok', 'nats durability': 'ok', 'dead letters': 'ok' });
    expect(statuses.disk).toMatch(/^(?:ok|warning)$/);
    expect(code).toBe(0);
  });
});

describe('a second dod up', () => {
  it('is refused on the same folder, and the first goes on', async () => {
    const { code, stderr } = await runDod(['up', '--port', '0', '--data-dir', folder]);
    expect(stderr).toContain(`already running on ${folder} (process ${dod.child.pid}, at ${dod.url})`);
    expect(code).toBe(1);
    expect((await fetch(`${dod.url}/ready`)).status).toBe(200);
  });

  it('is refused on the same port, before it starts any server', async () => {
    const other = join(parent, 'other');
    const { code, stderr } = await runDod(['up', '--port', new URL(dod.url).port, '--data-dir', other]);
    expect(stderr).toMatch(/^Error: Port \d+ is already in use.*--port\.\n$/);
    expect(code).toBe(1);
    expect(existsSync(join(other, 'postgres'))).toBe(false);
  });
});

describe('shutdown and restart', () => {
  it('starts its servers again when they die', async () => {
    const before = [pidOf('postgres'), pidOf('nats')];
    for (const pid of before) process.kill(pid, 'SIGKILL');
    await eventually(() => pidOf('postgres') !== before[0] && pidOf('nats') !== before[1]);
    await eventually(() => fire('AfterRevival'));
    await eventually(async () => expect(await storedAlerts()).toContain('AfterRevival'), 30_000);
    expect(dod.output.stderr).toContain('Postgres stopped (SIGKILL); starting it again');
  });

  it('takes alerts again after the folder of NATS is deleted under it', async () => {
    const nats = pidOf('nats');
    // Otherwise NATS might fail to store a message meanwhile, and be ended before the test ends it.
    process.kill(nats, 'SIGSTOP');
    rmSync(join(folder, 'nats'), { recursive: true, maxRetries: 5 });
    process.kill(nats, 'SIGKILL');
    await eventually(() => fire('AfterWipe'));
    await eventually(async () => expect(await storedAlerts()).toContain('AfterWipe'), 30_000);
  });

  it('skips no alert when NATS has forgotten its sequence numbers', async () => {
    const nats = pidOf('nats');
    process.kill(nats, 'SIGSTOP');
    // This is the state after NATS is killed between removing an emptied block and starting the next.
    const blocks = join(folder, 'nats/jetstream/$G/streams/DOD_ALERTS/msgs');
    for (const name of readdirSync(blocks)) rmSync(join(blocks, name));
    process.kill(nats, 'SIGKILL');
    await eventually(() => fire('AfterRewind'));
    await eventually(async () => expect(await storedAlerts()).toContain('AfterRewind'), 30_000);
  });

  it('is not ready while it cannot write to its folder', async () => {
    const moved = join(parent, 'moved');
    renameSync(folder, moved);
    const response = await fetch(`${dod.url}/ready`).finally(() => renameSync(moved, folder));
    expect([response.status, (await response.json()).checks.disk]).toEqual([503, 'unavailable']);
    await eventually(async () => (await fetch(`${dod.url}/ready`)).ok);
  });

  it('stops everything on Ctrl-C, and keeps its data and tokens', async () => {
    await fire('BeforeInterrupt');
    const [gone, token] = [serversGone(), read('admin-token')];
    process.kill(-dod.child.pid!, 'SIGINT');
    expect((await dod.exited).code).toBe(0);
    expect(await gone()).toBe(true);
    dod = await up();
    expect(read('admin-token')).toBe(token);
    await eventually(async () => expect(await storedAlerts()).toContain('BeforeInterrupt'), 30_000);
  });

  it('leaves no server behind after kill -9, and loses no accepted alert', async () => {
    const gone = serversGone();
    await fire('BeforeKill');
    await dod.stop('SIGKILL');
    await eventually(gone);
    dod = await up();
    await eventually(async () => expect(await storedAlerts()).toContain('BeforeKill'), 30_000);
  });

  it('loses no accepted alert when its servers are killed with it', async () => {
    await fire('BeforePowerCut');
    dod.child.kill('SIGSTOP');
    for (const server of ['postgres', 'nats']) process.kill(pidOf(server), 'SIGKILL');
    await dod.stop('SIGKILL');
    dod = await up();
    await eventually(async () => expect(await storedAlerts()).toContain('BeforePowerCut'), 30_000);
    await eventually(async () => expect(await storedAlerts()).toContain('BeforeInterrupt'), 30_000);
  });
});
