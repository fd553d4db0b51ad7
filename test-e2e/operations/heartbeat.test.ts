import { MINUTE_MS } from '@dod/runtime';
import { outbox } from '@dod/store';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { eventually, type System, startSystem } from '../harness/index.ts';
import { startChatServer } from '../stand-ins/chat-server.ts';

const PATH = ['ingest', 'correlate', 'notifier'] as const;
let system: System;
let monitor: Awaited<ReturnType<typeof startChatServer>>;
let beats: number;

beforeEach(async () => {
  beats = 0;
  monitor = await startChatServer(() => ({ body: { beats: ++beats } }));
  system = await startSystem({
    services: [...PATH, 'console'],
    config: { heartbeat: { url: monitor.url, interval: '50ms' } },
  });
  await eventually(async () => beats >= 2);
});
afterEach(async () => {
  await system.stop();
  await monitor.stop();
});

const drained = () => eventually(async () => (await system.bus.backlog()) === 0);
const logged = (message: string) => system.logs.filter(({ msg }) => msg === message).length;

/**
 * Counts the heartbeats sent during a failure, not counting those already in flight. They must resume after the
 * repair.
 */
async function beatsDuring(failures: () => number | Promise<number>, repair: () => Promise<unknown>) {
  const rise = async (by: number) => {
    const start = await failures();
    await eventually(async () => (await failures()) >= start + by);
  };
  await rise(10);
  const before = beats;
  await rise(2);
  const during = beats - before;
  await repair();
  await eventually(async () => beats > before + during);
  return during;
}

it('leaves no alert, incident or count behind', async () => {
  for (const list of ['alerts', 'incidents']) expect((await system.api('GET', `/api/v1/${list}`)).body.total).toBe(0);
  expect((await system.metrics.alertsReceived.get()).values).toEqual([]);
});

it.each(['correlate', 'notifier'])('stops while %s is down', async (down) => {
  // What is already past the service must arrive first.
  await system.startServices(['correlate', 'notifier']);
  await eventually(async () => (await system.store.query((db) => db.$count(outbox))) === 0);
  await drained();
  await system.startServices(PATH.filter((name) => name !== down));
  const during = await beatsDuring(
    () => system.bus.backlog(),
    () => system.startServices(PATH),
  );
  expect(during).toBe(0);
});

it('stops while ingest is down, and takes no old alert for a beat', async () => {
  await system.startServices(['ingest']);
  await eventually(async () => (await system.bus.backlog()) > 2);
  await system.stopServices();
  const before = beats;
  system.clock.advance(MINUTE_MS);
  await system.startServices(['correlate', 'notifier']);
  await drained();
  await system.stopServices();
  expect(beats).toBe(before);
});

it('stops while NATS is down', async () => {
  await system.nats.stop();
  const during = await beatsDuring(
    () => logged('waiting out an outage'),
    () => system.nats.start(),
  );
  expect(during).toBe(0);
});

it('stops while Postgres takes no writes', async () => {
  await system.store.query(async (db) => {
    await db.execute(sql`begin; lock table outbox`);
    const during = await beatsDuring(
      () => system.bus.backlog(),
      () => db.execute(sql`rollback`),
    );
    expect(during).toBe(0);
  });
});
