import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { finished } from 'node:stream/promises';
import { connectBus } from '@dod/bus';
import { defaultConfig } from '@dod/config';
import { notificationPendingTask } from '@dod/events';
import { createLifetime, Outage, systemClock } from '@dod/runtime';
import {
  createTestDatabase,
  eventually,
  MIGRATIONS_FOLDER,
  startTestNats,
  startTestPostgres,
} from '@dod/servers/testing';
import { createLogger, createMetrics } from '@dod/telemetry';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { sql } from 'drizzle-orm';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { insertRows } from './bulk-statements.ts';
import { countPendingMigrations, migrate } from './migrate.ts';
import { auditLog, outbox } from './schema/index.ts';
import { createStalledCopySweep } from './stalled-copies.ts';
import { openStore } from './store.ts';

const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function removeAfterTest(starting) {
  const thing = await starting;
  cleanUps.push(thing.remove);
  return thing;
}

async function open(database = createTestDatabase(migrate)) {
  const { url } = await removeAfterTest(database);
  const nats = await removeAfterTest(startTestNats());
  const telemetry = { log: createLogger('silent'), metrics: createMetrics({ process: false }) };
  const bus = await connectBus({ url: nats.url, ...telemetry });
  const store = openStore({ url, bus, config: defaultConfig(), clock: systemClock, ...telemetry });
  const lifetime = createLifetime(() => {});
  const received = [];
  bus.subscribe(lifetime, notificationPendingTask, {
    each: async (item) => void received.push(item.incidentId),
    concurrency: 1,
  });
  cleanUps.push(
    () => bus.close(),
    () => store.close(),
    () => lifetime.stop(),
  );
  return { url, nats, store, received, count: (table) => store.query((db) => db.$count(table)) };
}

const emitAndAudit = (incidentId) => async (tx) => {
  tx.emit(notificationPendingTask, 'normal', { incidentId });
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

  it.each([1, 100])(
    'keeps any text as it is, %i times, and refuses a batch whole without harming the connection',
    async (times) => {
      const { store, count } = await open();
      const texts = ['', 'NULL', '{a,b}', '\\N', '\\.', '\n\\.\n', 'a\tb\r\nc\\', '"数据库" 🔥'];
      const rows = Array(times).fill(texts.map(entry)).flat();
      await store.query(async (db) => {
        const invalid = [entry(null), ...Array.from({ length: 5000 }, () => entry('x'.repeat(1000)))];
        await expect(insertRows(db, auditLog, invalid)).rejects.toMatchObject({ cause: { code: '23502' } });
        const unwritable = [...invalid.slice(1), { ...entry('late'), at: new Date(Number.NaN) }];
        await expect(insertRows(db, auditLog, unwritable)).rejects.toThrow('Invalid time value');
        await insertRows(db, auditLog, rows);
        expect(await db.select().from(auditLog).orderBy(auditLog.id)).toMatchObject(rows);
      });
      expect(await count(auditLog)).toBe(rows.length);
    },
  );

  it('ends the session of a replica that stops sending rows, and so frees its locks', async () => {
    const { store } = await open();
    let time = 0;
    const sweep = createStalledCopySweep(() => time);
    const countRows = async (query) => (await store.query((db) => db.execute(query))).rows.length;
    const waiting = sql`select from pg_stat_progress_copy join pg_stat_activity session using (pid)
      where wait_event = 'ClientRead' and session.datname = current_database()`;
    const stalled = store
      .transaction(async ({ db }) => {
        await db.execute(sql`select pg_advisory_xact_lock(7)`);
        await finished(db.$client.query(copyFrom('copy audit_log from stdin')));
      })
      .catch((error) => error);
    await eventually(async () => expect(await countRows(waiting)).toBe(1));

    await store.query(sweep);
    time += 14_000;
    await store.query(sweep);
    expect(await countRows(waiting)).toBe(1);
    await eventually(async () => {
      time += 1000;
      await store.query(sweep);
      expect(await countRows(waiting)).toBe(0);
    });
    expect(await stalled).toBeInstanceOf(Error);
    expect(await countRows(sql`select pg_advisory_xact_lock(7)`)).toBe(1);
  });
});

describe('a transaction', () => {
  it('sends its messages when it commits, and nothing when it rolls back', async () => {
    const { store, received, count } = await open();
    const failing = store.transaction(async (tx) => {
      await emitAndAudit('rolled back')(tx);
      throw new Error('changed my mind');
    });
    await expect(failing).rejects.toThrow('changed my mind');
    await store.transaction(emitAndAudit('committed'));
    await eventually(() => expect(received).toEqual(['committed']));
    await eventually(async () => expect(await count(outbox)).toBe(0));
    expect(await count(auditLog)).toBe(1);
  });

  it('commits while NATS is away, and the sweep sends its messages later', async () => {
    const { store, nats, received, count } = await open();
    await nats.stop();
    await store.transaction(emitAndAudit('late'));
    expect(await count(outbox)).toBe(1);
    await store.query((db) => db.update(outbox).set({ createdAt: new Date(0) }));
    await nats.start();
    await eventually(() => expect(received).toEqual(['late']));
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
  const postgres = await startTestPostgres();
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

// The store probes Postgres on a new connection once a statement has been silent for 1.5 s. These tests move the
// store's timers by hand, and make a statement slow by holding a lock that it needs.
describe('a statement that gets no answer', () => {
  const PROBE_AFTER_MS = 1500;
  const PROBE_TIMEOUT_MS = 3000;

  /** Opens a store through a TCP proxy, which counts probes and can hold bytes back without closing a connection. */
  async function openThroughProxy() {
    const { url: directUrl } = await removeAfterTest(createTestDatabase(migrate));
    const url = new URL(directUrl);
    const port = Number(url.port);
    const sockets = [];
    const proxy = { resumed: Promise.resolve(), probesStarted: 0, probesEnded: 0 };
    const server = createServer((client) => {
      const upstream = connect(port, '127.0.0.1');
      sockets.push(client, upstream);
      client.once('data', (startup) => {
        // The pool's own connections send their application name, and a probe does not.
        if (startup.includes('dod-agent')) return;
        proxy.probesStarted++;
        client.on('close', () => proxy.probesEnded++);
      });
      client.on('data', (data) => void proxy.resumed.then(() => upstream.write(data))).on('error', () => {});
      upstream.on('data', (data) => void proxy.resumed.then(() => client.write(data))).on('error', () => {});
      client.on('close', () => upstream.destroy());
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    url.port = String(server.address().port);
    const remove = () => server.close() && sockets.forEach((socket) => socket.destroy());
    const { store } = await open({ url: url.href, remove });

    const lockHolder = new pg.Client(directUrl);
    await lockHolder.connect();
    await lockHolder.query('select pg_advisory_lock(1)');
    cleanUps.push(
      () => lockHolder.end(),
      () => jest.useRealTimers(),
    );
    jest.useFakeTimers({ doNotFake: ['Date', 'nextTick', 'queueMicrotask', 'setImmediate', 'clearImmediate'] });

    const statements = [];
    /** Starts more statements, and resolves once Postgres shows that all of them wait for the lock. */
    async function startSlowStatements(count) {
      for (let index = 0; index < count; index++)
        statements.push(store.query((db) => db.execute(sql`select pg_advisory_xact_lock_shared(1)`)));
      const blocked = 'select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))';
      await eventually(async () => (await lockHolder.query(blocked)).rowCount === statements.length);
    }
    async function finishSlowStatements() {
      await lockHolder.query('select pg_advisory_unlock(1)');
      await Promise.all(statements);
    }
    return { store, proxy, startSlowStatements, finishSlowStatements };
  }

  it('shares its probe with the others that are slow', async () => {
    const { proxy, startSlowStatements, finishSlowStatements } = await openThroughProxy();
    await startSlowStatements(5);
    await jest.advanceTimersByTimeAsync(500);
    await startSlowStatements(5);
    // The first five become slow together, and share a probe.
    await jest.advanceTimersByTimeAsync(PROBE_AFTER_MS - 500);
    await eventually(() => proxy.probesEnded > 0);
    // The other five become slow just after it was answered, and reuse that answer.
    await jest.advanceTimersByTimeAsync(500);
    await finishSlowStatements();
    expect(proxy.probesStarted).toBe(1);
  });

  it('is waited for while Postgres is only slow, and is an outage once it is silent', async () => {
    const { store, proxy, startSlowStatements, finishSlowStatements } = await openThroughProxy();
    await startSlowStatements(1);
    await jest.advanceTimersByTimeAsync(PROBE_AFTER_MS);
    await eventually(() => proxy.probesEnded === 1);
    await finishSlowStatements();

    let resume;
    const unanswered = store
      .query((db) => {
        proxy.resumed = new Promise((resolve) => (resume = resolve));
        return db.execute(sql`select 1`);
      })
      .catch((error) => error);
    await eventually(() => resume !== undefined);
    await jest.advanceTimersByTimeAsync(PROBE_AFTER_MS + PROBE_TIMEOUT_MS);
    expect(await unanswered).toMatchObject({ message: 'Postgres is not available: it has stopped answering' });
    resume();
    await eventually(() => store.ping());
  });
});

describe('migrate', () => {
  it('applies each migration once, however many copies start together', async () => {
    const { url } = await removeAfterTest(createTestDatabase());
    const pending = await countPendingMigrations(url, MIGRATIONS_FOLDER);
    const applied = await Promise.all([1, 2, 3].map(() => migrate(url, MIGRATIONS_FOLDER)));
    expect(pending).toBeGreaterThan(0);
    expect(applied.toSorted((a, b) => a - b)).toEqual([0, 0, pending]);
    expect(await countPendingMigrations(url, MIGRATIONS_FOLDER)).toBe(0);
  });

  it('refuses a database that a newer version migrated', async () => {
    const { url, store } = await open();
    await store.query((db) => db.execute(sql`insert into migrations (hash, created_at) values ('future', 0)`));
    await expect(migrate(url, MIGRATIONS_FOLDER)).rejects.toThrow('newer dod-agent');
  });
});
