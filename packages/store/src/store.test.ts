import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectBus } from '@dod/bus';
import { defaultConfig } from '@dod/config';
import { notificationOwed } from '@dod/events';
import { createLifetime, Outage, systemClock } from '@dod/runtime';
import { eventually, MIGRATIONS, testDatabase, testNats, testPostgres } from '@dod/servers/testing';
import { createLogger, createMetrics } from '@dod/telemetry';
import { afterEach, describe, expect, it } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { insertRows } from './bulk.ts';
import { migrate, pendingMigrations } from './migrate.ts';
import { auditLog, outbox } from './schema/index.ts';
import { openStore } from './store.ts';

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function removedAfterwards(starting) {
  const thing = await starting;
  cleanUps.push(thing.remove);
  return thing;
}

async function open(database = testDatabase(migrate)) {
  const { url } = await removedAfterwards(database);
  const nats = await removedAfterwards(testNats());
  const telemetry = { log: createLogger('silent'), metrics: createMetrics({ process: false }) };
  const bus = await connectBus({ url: nats.url, ...telemetry });
  const store = openStore({ url, bus, config: defaultConfig(), clock: systemClock, ...telemetry });
  const lifetime = createLifetime(() => {});
  const heard = [];
  bus.subscribe(lifetime, notificationOwed, { each: async (item) => void heard.push(item.incidentId), concurrency: 1 });
  cleanUps.push(
    () => bus.close(),
    () => store.close(),
    () => lifetime.stop(),
  );
  return { url, nats, store, heard, count: (table) => store.query((db) => db.$count(table)) };
}

const announce = (incidentId) => async (tx) => {
  tx.emit(notificationOwed, 'normal', { incidentId });
  tx.audit({ actor: 'test', action: 'test.run' });
};

describe('inserting many rows', () => {
  const entry = (text) => ({
    at: new Date(1_800_000_000_123),
    actor: text,
    action: 'test.run',
    result: 'ok',
    incidentId: null,
    details: { [text]: text },
  });

  it('keeps any text as it is, and refuses a batch whole without harming the connection', async () => {
    const { store, count } = await open();
    const rows = ['', '\\N', '\\.', '\n\\.\n', 'a\tb\r\nc\\', '"数据库" 🔥'].map(entry);
    await store.query(async (db) => {
      const spoilt = [entry(null), ...Array.from({ length: 5000 }, () => entry('x'.repeat(1000)))];
      await expect(insertRows(db, auditLog, spoilt)).rejects.toMatchObject({ cause: { code: '23502' } });
      const unwritable = [...spoilt.slice(1), { ...entry('late'), at: new Date(Number.NaN) }];
      await expect(insertRows(db, auditLog, unwritable)).rejects.toThrow('Invalid time value');
      await insertRows(db, auditLog, rows);
      expect(await db.select().from(auditLog).orderBy(auditLog.id)).toMatchObject(rows);
    });
    expect(await count(auditLog)).toBe(rows.length);
  });
});

describe('a transaction', () => {
  it('sends its messages when it commits, and nothing when it rolls back', async () => {
    const { store, heard, count } = await open();
    const failing = store.transaction(async (tx) => {
      await announce('rolled back')(tx);
      throw new Error('changed my mind');
    });
    await expect(failing).rejects.toThrow('changed my mind');
    await store.transaction(announce('committed'));
    await eventually(() => expect(heard).toEqual(['committed']));
    await eventually(async () => expect(await count(outbox)).toBe(0));
    expect(await count(auditLog)).toBe(1);
  });

  it('commits while NATS is away, and the sweep sends its messages later', async () => {
    const { store, nats, heard, count } = await open();
    await nats.stop();
    await store.transaction(announce('late'));
    expect(await count(outbox)).toBe(1);
    await store.query((db) => db.update(outbox).set({ createdAt: new Date(0) }));
    await nats.start();
    await eventually(() => expect(heard).toEqual(['late']));
    await eventually(async () => expect(await count(outbox)).toBe(0));
  });

  it('runs again after a deadlock, and has its effects once', async () => {
    const { store, count } = await open();
    const holding = new Set();
    let runs = 0;
    const lockBoth = (first, second) =>
      store.transaction(async (tx) => {
        runs++;
        tx.audit({ actor: 'test', action: 'test.run' });
        await tx.db.execute(sql`set local deadlock_timeout = '20ms'`);
        await tx.db.execute(sql`select pg_advisory_xact_lock(${first})`);
        holding.add(first);
        await eventually(() => holding.size === 2);
        await tx.db.execute(sql`select pg_advisory_xact_lock(${second})`);
      });
    await Promise.all([lockBoth(1, 2), lockBoth(2, 1)]);
    expect(runs).toBeGreaterThan(2);
    expect(await count(auditLog)).toBe(2);
  });
});

it('refuses to change the append-only tables', async () => {
  const { store } = await open();
  for (const table of ['audit_log', 'history', 'approvals']) {
    for (const change of [
      `update ${table} set incident_id = incident_id`,
      `delete from ${table}`,
      `truncate ${table} cascade`,
    ]) {
      await expect(store.query((db) => db.execute(sql.raw(change)))).rejects.toThrow(`${table} is append-only`);
    }
  }
});

it('tells an outage from a bad query, and recovers', async () => {
  const postgres = await testPostgres();
  const { store } = await open(postgres);
  const bad = await store
    .query((db) => db.execute(sql`select nothing where ${'private'} = ''`))
    .catch((error) => error);
  expect(bad).not.toBeInstanceOf(Outage);
  expect(bad.message).not.toContain('private');

  const interrupted = store.transaction(async ({ db }) => {
    await postgres.stop();
    await db.execute(sql`select 1`);
  });
  await expect(interrupted).rejects.toBeInstanceOf(Outage);
  await expect(store.ping()).rejects.toBeInstanceOf(Outage);
  await postgres.start();
  await store.ping();
});

describe('a statement that gets no answer', () => {
  /** A database behind a relay, which can hold bytes back while it keeps every connection open. */
  async function behindRelay() {
    const url = new URL((await removedAfterwards(testDatabase(migrate))).url);
    const port = Number(url.port);
    const sockets = [];
    const line = { thawed: Promise.resolve(), probes: 0 };
    const relay = createServer((near) => {
      const far = connect(port, '127.0.0.1');
      sockets.push(near, far);
      // The pool's own connections give their name.
      near.once('data', (hello) => (line.probes += Number(!hello.includes('dod-agent'))));
      near.on('data', (data) => void line.thawed.then(() => far.write(data))).on('error', () => {});
      far.on('data', (data) => void line.thawed.then(() => near.write(data))).on('error', () => {});
      near.on('close', () => far.destroy());
    }).listen(0, '127.0.0.1');
    await once(relay, 'listening');
    url.port = String(relay.address().port);
    const remove = () => relay.close() && sockets.forEach((socket) => socket.destroy());
    return { line, ...(await open({ url: url.href, remove })) };
  }

  it('shares its probe with the others that are slow', async () => {
    const { store, line } = await behindRelay();
    const began = performance.now();
    const slow = async (_, index) => {
      await sleep(index * 60);
      await store.query((db) => db.execute(sql`select pg_sleep(1.7)`));
    };
    await Promise.all(Array.from({ length: 10 }, slow));
    expect(line.probes).toBeGreaterThan(0);
    expect(line.probes).toBeLessThan((performance.now() - began) / 1000 + 1);
  });

  it('is waited for while Postgres is only slow, and is an outage once it is silent', async () => {
    const { store, line } = await behindRelay();
    await store.query((db) => db.execute(sql`select pg_sleep(2)`));
    let thaw;
    const unanswered = store.query((db) => {
      line.thawed = new Promise((resolve) => (thaw = resolve));
      return db.execute(sql`select 1`);
    });
    await expect(unanswered).rejects.toStrictEqual(
      expect.objectContaining({ message: 'Postgres is not available: it has stopped answering' }),
    );
    thaw();
    await eventually(() => store.ping());
  });
});

describe('migrate', () => {
  it('applies each migration once, however many copies start together', async () => {
    const { url } = await removedAfterwards(testDatabase());
    const pending = await pendingMigrations(url, MIGRATIONS);
    const applied = await Promise.all([1, 2, 3].map(() => migrate(url, MIGRATIONS)));
    expect(pending).toBeGreaterThan(0);
    expect(applied.toSorted((a, b) => a - b)).toEqual([0, 0, pending]);
    expect(await pendingMigrations(url, MIGRATIONS)).toBe(0);
  });

  it('refuses a database that a newer version migrated', async () => {
    const { url, store } = await open();
    await store.query((db) => db.execute(sql`insert into migrations (hash, created_at) values ('future', 0)`));
    await expect(migrate(url, MIGRATIONS)).rejects.toThrow('newer dod-agent');
  });
});
