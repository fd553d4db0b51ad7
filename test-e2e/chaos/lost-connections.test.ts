// Two moments of a partition that a load seldom hits, staged on one store.
import { connectBus } from '@dod/bus';
import { defaultConfig } from '@dod/config';
import { Outage, systemClock } from '@dod/runtime';
import {
  createTestDatabase,
  eventually,
  type NetworkLink,
  startNetworkLink,
  startTestNats,
} from '@dod/servers/testing';
import { migrate, openStore, type Store, takeAdvisoryLock } from '@dod/store';
import { createLogger, createMetrics } from '@dod/telemetry';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { sql } from 'drizzle-orm';
import pg from 'pg';

let link: NetworkLink;
let store: Store;
let databaseUrl: string;
let stop: () => Promise<void>;
beforeAll(async () => {
  const [database, nats] = await Promise.all([createTestDatabase(migrate), startTestNats()]);
  const telemetry = { log: createLogger('silent'), metrics: createMetrics({ process: false }) };
  const bus = await connectBus({ url: nats.url, ...telemetry });
  databaseUrl = database.url;
  link = await startNetworkLink(database.url);
  store = openStore({ url: link.url, bus, config: defaultConfig(), clock: systemClock, ...telemetry });
  stop = async () => {
    await link.stop();
    await store.close();
    await bus.close();
    await Promise.all([nats.remove(), database.remove()]);
  };
});
afterAll(() => stop());

it('gives up a statement whose connection was lost, although new connections work', async () => {
  const lost = store.query((db) => {
    link.healForNewConnections();
    return db.execute(sql`select 1`);
  });
  await expect(lost).rejects.toThrow(Outage);
  await eventually(() => store.ping(), 40_000);
});

it('takes a lock from a copy that was cut off in the middle of a COPY', async () => {
  const cutOff = new pg.Client({ connectionString: databaseUrl, application_name: 'dod-agent' });
  await cutOff.on('error', () => {}).connect();
  await cutOff.query("begin; select pg_advisory_xact_lock(hashtext('alerts'))");
  // Postgres waits for rows that never come. None of its time limits applies to that wait.
  const ended = new Promise((handleError) => {
    cutOff.query({
      submit: (connection) => connection.query('copy notes from stdin'),
      handleCopyInResponse() {},
      handleError,
    });
  });
  await eventually(() => store.transaction((tx) => takeAdvisoryLock(tx, 'alerts')), 40_000);
  expect(await ended).toBeInstanceOf(Error);
});
