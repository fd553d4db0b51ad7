import { fileURLToPath } from 'node:url';
import { Outage } from '@dod/runtime';
import { countPendingMigrations, grantPostgresRoles, migrate } from '@dod/store';
import { requireServerUrlFromEnv } from '../env-variables.ts';
import { printResult } from '../terminal-output.ts';
import type { ServerCommandOptions } from './index.ts';
import { readServicePasswords } from './service-credentials.ts';

/** The build puts them beside the bundle. */
export const MIGRATIONS_DIR = fileURLToPath(new URL('migrations', import.meta.url));

const formatCount = (count: number): string => `${count} migration${count === 1 ? '' : 's'}`;

export async function assertDatabaseMigrated(url: string): Promise<void> {
  const pending = await countPendingMigrations(url, MIGRATIONS_DIR);
  if (pending > 0) throw new Error(`The database lacks ${formatCount(pending)}. Run: dod migrate`);
}

export async function runMigrations(options: ServerCommandOptions): Promise<void> {
  const url = requireServerUrlFromEnv('DATABASE_URL');
  const passwords = options.roles ? readServicePasswords('POSTGRES') : undefined;
  const applied = await migrate(url, MIGRATIONS_DIR).catch((error: unknown) => {
    throw error instanceof Outage ? new Error(`${error.message}. Check DATABASE_URL.`) : error;
  });
  const roles = passwords && (await grantPostgresRoles(url, passwords));
  printResult(options, { applied, roles }, () => [
    applied > 0 ? `Applied ${formatCount(applied)}.` : 'The database is up to date.',
    ...(roles ? [`Set the passwords and grants of ${roles.join(', ')}.`] : []),
  ]);
}
