import type { Bus } from '@dod/bus';
import type { Config } from '@dod/config';
import { type Clock, createLifetime, errorMessage } from '@dod/runtime';
import { attachTraceContext, type Logger, type Metrics } from '@dod/telemetry';
import { sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { announceIncidentChanges } from './announce-incident-changes.ts';
import { insertRows } from './bulk-statements.ts';
import { toConnectionString } from './connection-string.ts';
import { createConnectionWatchdog } from './connection-watchdog.ts';
import {
  deleteOutboxMessages,
  insertOutboxMessages,
  OUTBOX_SWEEP_INTERVAL_MS,
  type OutboxMessage,
  publishOutboxMessages,
  type StoredOutboxMessage,
  sweepOutbox,
} from './outbox.ts';
import { createPostgresOutage, isConflict, toOutageIfUnavailable } from './postgres-errors.ts';
import { auditLog } from './schema/index.ts';
import { createStalledCopySweep } from './stalled-copies.ts';
import type { AuditEntry, DbConnection, Tx } from './transaction.ts';

/** Access to Postgres. `query` and `transaction` throw an `Outage` when it is unavailable. */
export interface Store {
  /** Statements that need no transaction. */
  query<T>(work: (db: DbConnection) => Promise<T>): Promise<T>;
  /** `work` runs again after a deadlock, so it must have no effect outside the transaction. */
  transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  /** Gives the transactions that begin from now on another configuration. */
  setConfig(config: Config): void;
  ping(): Promise<void>;
  close(): Promise<void>;
}

export interface StoreOptions {
  url: string;
  maxConnections?: number;
  config: Config;
  bus: Bus;
  clock: Clock;
  log: Logger;
  metrics: Metrics;
}

const CONFLICT_ATTEMPTS = 5;
/** A replica that freezes inside a transaction must not hold its locks for ever. PgBouncer refuses this as a connection's setting. */
const BEGIN = sql`begin; set local idle_in_transaction_session_timeout = '15s'`;

export function openStore({ url, maxConnections = 20, bus, clock, log, metrics, ...options }: StoreOptions): Store {
  let { config } = options;
  const pool = new pg.Pool({
    connectionString: toConnectionString(url),
    application_name: 'dod-agent',
    max: maxConnections,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    // After a fail-over, the old server's address may never answer again. The system's own delay is two hours.
    keepAliveInitialDelayMillis: 10_000,
  });
  pool.on('error', (error) => log.debug({ reason: error.message }, 'lost an idle connection to Postgres'));
  pool.on('connect', (client) => client.on('error', () => {}));
  const relay = createLifetime((job, error) =>
    log.warn({ job, reason: errorMessage(error) }, 'the outbox will try again'),
  );

  const watch = createConnectionWatchdog(url);
  const databases = new WeakMap<pg.PoolClient, DbConnection>();
  async function query<T>(work: (db: DbConnection) => Promise<T>): Promise<T> {
    const client = await pool.connect().catch((error: unknown) => {
      throw createPostgresOutage(error);
    });
    const db = databases.get(client) ?? drizzle({ client, casing: 'snake_case' });
    databases.set(client, db);
    const unwatch = watch(client);
    try {
      return await work(db);
    } catch (error) {
      throw toOutageIfUnavailable(error);
    } finally {
      unwatch();
      client.release();
    }
  }

  async function attempt<T>(db: DbConnection, work: (tx: Tx) => Promise<T>): Promise<T> {
    const messages = new Map<string, OutboxMessage>();
    const entries: AuditEntry[] = [];
    const lines: Parameters<Tx['log']>[] = [];
    const tx: Tx = {
      db,
      config,
      now: clock(),
      changes: [],
      audit: (entry) => entries.push(entry),
      log: (...line) => lines.push(line),
      emit({ subject }, priority, item) {
        const message = messages.get(subject + priority) ?? { subject, lane: priority, items: [] };
        messages.set(subject + priority, message);
        message.items.push(attachTraceContext(item));
      },
    };
    await db.execute(BEGIN);
    try {
      const result = await work(tx);
      const defaults = { at: tx.now, result: 'ok' as const, details: {}, incidentId: null };
      const audited = entries.map((entry) => ({ ...defaults, ...entry }));
      await insertRows(db, auditLog, audited);
      const stored = await insertOutboxMessages(db, [...messages.values()]);
      await db.execute(sql`commit`);
      send(stored);
      for (const [fields, message] of lines) log.info(fields, message);
      announceIncidentChanges(tx.changes, { bus, log, metrics });
      return result;
    } catch (error) {
      await db.execute(sql`rollback`).catch(() => {});
      throw error;
    }
  }

  function transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    return query(async (db) => {
      for (let attempts = 1; ; attempts++) {
        try {
          return await attempt(db, work);
        } catch (error) {
          if (!isConflict(error) || attempts === CONFLICT_ATTEMPTS) throw error;
        }
      }
    });
  }

  // Rows are deleted a few at a time, after the fact: one that outlives a crash is only sent twice.
  const relayed: number[] = [];
  const deleteRelayed = (): Promise<void> => {
    const ids = relayed.splice(0, 10_000);
    return ids.length > 0 ? query((db) => deleteOutboxMessages(db, ids)) : Promise.resolve();
  };
  function send(messages: StoredOutboxMessage[]): void {
    if (messages.length === 0) return;
    relay.spawn('relay', async () => {
      await publishOutboxMessages(bus, messages);
      relayed.push(...messages.map(({ id }) => id));
    });
  }
  relay.every('forget', 200, deleteRelayed);
  relay.every('sweep', OUTBOX_SWEEP_INTERVAL_MS, () => transaction((tx) => sweepOutbox(tx.db, bus)));
  const endStalledCopies = createStalledCopySweep();
  relay.every('end stalled copies', OUTBOX_SWEEP_INTERVAL_MS, () => query(endStalledCopies));

  return {
    query,
    transaction,
    setConfig(next) {
      config = next;
    },
    async ping() {
      await query((db) => db.execute(sql`select 1`));
    },
    async close() {
      await relay.stop();
      await deleteRelayed().catch(() => {});
      await pool.end();
    },
  };
}
