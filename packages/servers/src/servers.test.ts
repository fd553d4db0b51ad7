import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { lockFolder } from './lock.ts';
import { isDurableNats, startNats } from './nats.ts';
import { identify } from './processes.ts';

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
])('NATS %j is durable: %s', (version, durable) => expect(isDurableNats(version)).toBe(durable));

it('leaves a folder to its living holder', async () => {
  symlinkSync(await identify(process.ppid), join(folder, 'lock.1'));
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
  writeFileSync(join(folder, 'nats.pid'), await identify(orphan.pid));
  const log = { debug() {}, info() {}, warn() {} };
  const server = await startNats({ folder: join(folder, 'nats'), password: 'p', log });
  await server.stop();
  expect(await ended).toEqual([null, 'SIGINT']);
});
