import { fileURLToPath } from 'node:url';
import { Outage } from '@dod/runtime';
import { grantRoles, migrate, pendingMigrations } from '@dod/store';
import { requiredAddress } from '../environment.ts';
import { print } from '../terminal.ts';
import { passwordsFor } from './credentials.ts';
import type { Options } from './index.ts';

/** The build puts them beside the bundle. */
export const MIGRATIONS = fileURLToPath(new URL('migrations', import.meta.url));

const migrations = (count: number): string => `${count} migration${count === 1 ? '' : 's'}`;

export async function assertMigrated(url: string): Promise<void> {
  const pending = await pendingMigrations(url, MIGRATIONS);
  if (pending > 0) throw new Error(`The database lacks ${migrations(pending)}. Run: dod migrate`);
}

export async function migrateCommand(options: Options): Promise<void> {
  const url = requiredAddress('DATABASE_URL');
  const passwords = options.roles ? passwordsFor('POSTGRES') : undefined;
  const applied = await migrate(url, MIGRATIONS).catch((error: unknown) => {
    throw error instanceof Outage ? new Error(`${error.message}. Check DATABASE_URL.`) : error;
  });
  const roles = passwords && (await grantRoles(url, passwords));
  print(options, { applied, roles }, () => [
    applied > 0 ? `Applied ${migrations(applied)}.` : 'The database is up to date.',
    ...(roles ? [`Set the passwords and grants of ${roles.join(', ')}.`] : []),
  ]);
}
