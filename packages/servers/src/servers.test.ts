import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { lockFolder } from './lock-folder.ts';
import { computeJetStreamMaxBytes, isDurableNatsVersion, startNats } from './nats.ts';
import { findRunningPid, getProcessIdentity, listChildProcessIdentities, signalProcess } from './processes.ts';
import { superviseServer } from './supervise.ts';
import { eventually, startTestPostgres } from './testing/index.ts';

const log = { debug() {}, info() {}, warn() {} };
let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'dod-servers-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

it.each([
  [[2, 9, 10], false],
  [[2, 10, 7], true],
  [[2, 10, 20], false],
  [[2, 10, 22], false],
  [[2, 10, 23], true],
  [[2, 12, 0], true],
])('NATS %j is durable: %s', (version, durable) => expect(isDurableNatsVersion(version)).toBe(durable));

it('leaves Postgres a share of the disk, but gives NATS room to open its streams on a full one', () => {
  expect([100e9, 0].map(computeJetStreamMaxBytes)).toEqual([75e9, 2 ** 30]);
});

it('leaves a folder to its living holder', async () => {
  symlinkSync(await getProcessIdentity(process.ppid), join(folder, 'lock.1'));
  expect(await lockFolder(folder)).toBe(process.ppid);
});

it('takes a folder from a dead holder, even when another process has its id by now', async () => {
  symlinkSync(`${process.ppid} another start time`, join(folder, 'lock.9'));
  expect(await lockFolder(folder)).toBeUndefined();
  expect(readdirSync(folder)).toEqual(['lock.10']);
});

it('ends the server that was left running on its folder', async () => {
  const orphan = spawn('sleep', ['60']);
  const ended = once(orphan, 'exit');
  writeFileSync(join(folder, 'nats.pid'), await getProcessIdentity(orphan.pid));
  const server = await startNats({ folder: join(folder, 'nats'), password: 'p', log });
  await server.stop();
  expect(await ended).toEqual([null, 'SIGINT']);
});

it('stops a frozen Postgres with its workers, so that it can start again', async () => {
  const postgres = await startTestPostgres();
  const server = readFileSync(`${postgres.folder}.pid`, 'utf8');
  const family = [server, ...(await listChildProcessIdentities(await findRunningPid(server)))];
  for (const one of family) await signalProcess(one, 'SIGSTOP');
  await postgres.remove();
  expect((await Promise.all(family.map(findRunningPid))).filter(Boolean)).toEqual([]);
});

describe('a supervised server', () => {
  const launched = [];
  const start = (program, warn = () => {}) =>
    superviseServer(
      {
        name: 'Sleeper',
        pidFile: join(folder, 'sleeper.pid'),
        prepare: async () => {},
        launch() {
          launched.push(spawn(program(), ['-c', 'echo ready >&2; exec sleep 60']));
          return launched.at(-1);
        },
        readyLine: 'ready',
        url: String,
      },
      { folder, password: '', log: { ...log, warn } },
    );
  const running = () => launched.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);

  it('is tried again when its program cannot be started for a while', async () => {
    let program = '/bin/sh';
    const warnings = [];
    const server = await start(
      () => program,
      (line) => warnings.push(line),
    );
    program = join(folder, 'missing');
    launched.at(-1).kill('SIGKILL');
    await eventually(() => expect(warnings.join()).toContain('ENOENT'));
    program = '/bin/sh';
    await eventually(() => expect(running()).toHaveLength(1));
    await server.stop();
  });

  it('runs only once after a stop and a start, however late its exit is reported', async () => {
    const warnings = [];
    const server = await start(
      () => '/bin/sh',
      (line) => warnings.push(line),
    );
    const first = launched.at(-1);
    const emit = first.emit.bind(first);
    first.emit = (...event) => (event[0] === 'exit' ? setTimeout(() => emit(...event), 300) : emit(...event));
    const exited = once(first, 'exit');
    await server.stop();
    await server.start();
    await exited;
    await server.stop();
    expect(warnings).toEqual([]);
    expect(running()).toEqual([]);
  });

  it('is stopped although its pid file was deleted', async () => {
    const server = await start(() => '/bin/sh');
    rmSync(join(folder, 'sleeper.pid'));
    await server.stop();
    expect(running()).toEqual([]);
  });

  it('is not left running when it cannot be recorded', async () => {
    mkdirSync(join(folder, 'sleeper.pid'));
    await expect(start(() => '/bin/sh')).rejects.toThrow('EISDIR');
    await eventually(() => expect(running()).toEqual([]));
  });
});
