import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import pg from 'pg';

export const MIGRATIONS_FOLDER = fileURLToPath(new URL('../../../../migrations', import.meta.url));

async function asOwner(server: string, work: (client: pg.Client) => Promise<unknown>) {
  const client = new pg.Client(server);
  await client.connect();
  await work(client).finally(() => client.end());
}

/**
 * A new database in the Postgres that the test run shares (scripts/test-postgres.mjs). Given the store's `migrate`, it
 * is a copy of a migrated template; otherwise it is empty.
 */
export async function createTestDatabase(migrate?: (url: string, folder: string) => Promise<unknown>) {
  const response = await fetch(process.env.TEST_POSTGRES_STARTER!);
  const server = await response.text();
  if (!response.ok) throw new Error(server);
  const urlOf = (database: string) => server.replace('/postgres?', `/${database}?`);
  const name = `test_${randomUUID().replaceAll('-', '')}`;

  await asOwner(server, async (client) => {
    await client.query('select pg_advisory_lock(1)');
    if (migrate && (await client.query("select from pg_database where datname = 'migrated'")).rowCount === 0) {
      await client.query(`create database ${name}`);
      await migrate(urlOf(name), MIGRATIONS_FOLDER);
      await client.query(`alter database ${name} rename to migrated`);
    }
    await client.query(`create database ${name} template ${migrate ? 'migrated' : 'template1'}`);
  });
  return {
    url: urlOf(name),
    remove: () => asOwner(server, (client) => client.query(`drop database ${name} with (force)`)),
  };
}
