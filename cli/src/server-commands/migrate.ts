import { fileURLToPath } from 'node:url';
import { Outage } from '@dod/runtime';
import { countPendingMigrations, grantPostgresRoles, migrate } from '@dod/store';
import { requireServerUrlFromEnv } from '../env-variables.ts';
import { translate } from '../language.ts';
import { printResult } from '../terminal-output.ts';
import type { ServerCommandOptions } from './index.ts';
import { readServicePasswords } from './service-credentials.ts';

/** The build puts them beside the bundle. */
export const MIGRATIONS_DIR = fileURLToPath(new URL('migrations', import.meta.url));

const formatCount = (count: number): string =>
  translate(`${count} migration${count === 1 ? '' : 's'}`, `${count} 项迁移`);

export async function assertDatabaseMigrated(url: string): Promise<void> {
  const pending = await countPendingMigrations(url, MIGRATIONS_DIR);
  if (pending > 0)
    throw new Error(
      translate(
        `The database lacks ${formatCount(pending)}. Run: dod migrate`,
        `数据库缺少 ${formatCount(pending)}。请运行：dod migrate`,
      ),
    );
}

export async function runMigrations(options: ServerCommandOptions): Promise<void> {
  const url = requireServerUrlFromEnv('DATABASE_URL');
  const passwords = options.roles ? readServicePasswords('POSTGRES') : undefined;
  const applied = await migrate(url, MIGRATIONS_DIR).catch((error: unknown) => {
    throw error instanceof Outage
      ? new Error(translate(`${error.message}. Check DATABASE_URL.`, `${error.message}。请检查 DATABASE_URL。`))
      : error;
  });
  const roles = passwords && (await grantPostgresRoles(url, passwords));
  printResult(options, { applied, roles }, () => [
    applied > 0
      ? translate(`Applied ${formatCount(applied)}.`, `已应用 ${formatCount(applied)}。`)
      : translate('The database is up to date.', '数据库已是最新。'),
    ...(roles
      ? [translate(`Set the passwords and grants of ${roles.join(', ')}.`, `已设置 ${roles.join(', ')} 的密码和权限。`)]
      : []),
  ]);
}
