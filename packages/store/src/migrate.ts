import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { drizzle } from 'drizzle-orm/node-postgres';
import { migrate as applyMigrations } from 'drizzle-orm/node-postgres/migrator';
import pg from 'pg';
import { toConnectionString } from './connection-string.ts';
import { createPostgresOutage, toOutageIfUnavailable } from './postgres-errors.ts';
import type { Db } from './transaction.ts';

/** For commands that need the database and no bus. */
export async function withDatabaseConnection<T>(url: string, work: (db: Db) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString: toConnectionString(url), connectionTimeoutMillis: 5000 });
  client.on('error', () => {});
  await client.connect().catch((error: unknown) => {
    throw createPostgresOutage(error);
  });
  try {
    return await work(drizzle({ client, casing: 'snake_case' }));
  } catch (error) {
    throw toOutageIfUnavailable(error);
  } finally {
    await client.end();
  }
}

async function countPending(db: Db, folder: string): Promise<number> {
  const known = readMigrationFiles({ migrationsFolder: folder }).length;
  const { rows } = await db.execute(sql`select to_regclass('public.migrations') as found`);
  const applied = rows[0]?.found ? await db.$count(sql`public.migrations`) : 0;
  if (applied > known)
    throw new Error('The database was migrated by a newer dod-agent. Run that version, or restore a backup.');
  return known - applied;
}

/** How many of the folder's migrations the database lacks. */
export function countPendingMigrations(url: string, folder: string): Promise<number> {
  return withDatabaseConnection(url, (db) => countPending(db, folder));
}

/** Applies what is missing in one transaction, and returns how many that was. Any number of replicas may call it at once. */
export function migrate(url: string, folder: string): Promise<number> {
  return withDatabaseConnection(url, async (db) => {
    // Behind PgBouncer, only a transaction's lock ends with its client. The migrator's own commit ends this transaction.
    await db.execute(sql`begin; select pg_advisory_xact_lock(hashtext('dod-agent migrations'))`);
    const pending = await countPending(db, folder);
    const options = { migrationsFolder: folder, migrationsSchema: 'public', migrationsTable: 'migrations' };
    if (pending > 0) await applyMigrations(db, options);
    else await db.execute(sql`commit`);
    return pending;
  });
}
