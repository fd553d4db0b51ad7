// The executor is a real process, killed before and inside every step of a deployment that includes a rollback.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAM_HOSTS, type Pam, startPam } from '@dod/executor/testing';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { leases } from '@dod/store';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from '@jest/globals';
import pg from 'pg';
import { eventually, type System, startDod, startSystem } from '../harness/index.ts';
import { requestRun } from '../harness/run-client.ts';

const [IP] = PAM_HOSTS as [string];
const GLOBAL =
  'get-token create-version upload-package publish-version get-node-url get-online-ips create-download-task poll-download-progress';
const OF_HOST = 'upgrade-ip poll-upgrade-progress start-ip verify-ip download-log rollback-ip verify-ip';
const CALLS = [...GLOBAL.split(' '), ...OF_HOST.split(' ').map((step) => `${step}@${IP}`)];
const UNSAFE = /^(create|publish|upgrade|start|rollback)-/;
const LONG_MS = 170_000;

let pam: Pam;
let system: System;
let gate: pg.Client;
let executor: Awaited<ReturnType<typeof startDod>>;

async function startExecutor() {
  const env = { DATABASE_URL: system.databaseUrl, NATS_URL: system.nats.url, DOD_REDACTION_KEY: 'test-redaction-key' };
  executor = await startDod(['serve', 'executor', '--config', join(pam.workdir, 'dod.yaml')], { env });
}

/** `meanwhile` runs while no executor does. */
async function crash(meanwhile: () => unknown) {
  await executor.stop('SIGKILL');
  await meanwhile();
  await system.store.query((db) => db.update(leases).set({ expiresAt: new Date(0) }));
  await startExecutor();
}

beforeAll(async () => {
  [pam, system] = await Promise.all([startPam(), startSystem({ services: ['safety-audit', 'console'] })]);
  writeFileSync(join(pam.workdir, 'dod.yaml'), 'procedures: {pam-deploy: {workdir: .}}');
  gate = new pg.Client(system.databaseUrl);
  await gate.connect();
  // While the test holds the lock, no step can begin.
  await gate.query(`
    create function gate() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock_shared(7); return new; end';
    create trigger gate before insert on journal for each row when (new.phase = 'intent') execute function gate()`);
});
beforeEach(async () => {
  pam.reset();
  pam.online(IP);
  pam.fail(`verify-ip@${IP}`);
  await startExecutor();
});
afterEach(() => executor.stop('SIGKILL'));
afterAll(async () => {
  await gate.end();
  await Promise.all([system.stop(), pam.stop()]);
});

/** With a pause after each step, its outcome is committed apart from the next one's intent. */
async function deploy() {
  const pauses = Object.fromEntries(
    Object.keys(PAM_PARAMS)
      .filter((name) => name.endsWith('_sec'))
      .map((name) => [name, 0.01]),
  );
  const params = { ...PAM_PARAMS, ...pauses, failure_pause_sec: 0.01 };
  const run = await requestRun(system, { procedure: 'pam-deploy', strategy: 'script-only', params });
  await run.say('confirm');
  return run;
}

async function countAsDone(run: Awaited<ReturnType<typeof deploy>>, call: string) {
  expect((await run.waitUntilStopped()).question).toMatchObject({ kind: 'interrupted', stage: call.split('@')[0] });
  await run.say('done');
}

/** The question outlives a crash, and nothing is rolled back until it is answered. */
async function confirmRollback(run: Awaited<ReturnType<typeof deploy>>) {
  expect((await run.waitUntilStopped()).question.kind).toBe('rollback');
  await crash(() => {});
  expect(pam.calls().join()).not.toContain('rollback');
  await run.say('rollback');
}

it(
  'runs each step once when it is killed at every boundary',
  async () => {
    const waitsAtGate = async () =>
      (
        await gate.query(
          "select from pg_locks where locktype = 'advisory' and objid = 7 and not granted and database = (select oid from pg_database where datname = current_database())",
        )
      ).rowCount === 1;
    await gate.query('select pg_advisory_lock(7)');
    const run = await deploy();
    for (const [index, call] of CALLS.entries()) {
      if (call.startsWith('rollback')) await confirmRollback(run);
      await eventually(waitsAtGate);
      await crash(async () => {
        pam.hold(call);
        await gate.query('select pg_advisory_unlock(7)');
      });
      await eventually(() => pam.calls().length > index);
      await gate.query('select pg_advisory_lock(7)');
      pam.hold();
    }
    await gate.query('select pg_advisory_unlock(7)');
    expect(await run.waitUntilStopped()).toMatchObject({ status: 'failed' });
    expect(pam.calls()).toEqual(CALLS);
  },
  LONG_MS,
);

it(
  'repeats only a harmless step when it is killed inside every one, and asks about the others',
  async () => {
    const expected: string[] = [];
    pam.hold(CALLS[0]!);
    const run = await deploy();
    for (const [index, call] of CALLS.entries()) {
      if (call.startsWith('rollback')) await confirmRollback(run);
      expected.push(call);
      await eventually(() => expect(pam.calls()).toEqual(expected));
      await crash(() => pam.hold(...CALLS.slice(index + 1, index + 2)));
      if (UNSAFE.test(call)) await countAsDone(run, call);
      else expected.push(call);
    }
    expect(await run.waitUntilStopped()).toMatchObject({ status: 'failed' });
    expect(pam.calls()).toEqual(expected);
  },
  LONG_MS,
);

it('lets a step finish at an orderly shutdown, so that nobody is asked', async () => {
  pam.fail();
  pam.hold('create-version');
  const run = await deploy();
  await eventually(() => pam.calls().includes('create-version'));
  const stopped = executor.stop('SIGTERM');
  await eventually(() => /stopping|shutting/i.test(executor.output.stderr));
  pam.hold();
  await stopped;
  await startExecutor();
  expect(await run.waitUntilStopped()).toMatchObject({ status: 'succeeded' });
  expect(pam.calls()).toEqual(CALLS.slice(0, -2));
});
