import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Apt } from './apt.ts';
import { type Account, foldersIn, type Wanted } from './programs.ts';

const OLDEST = 14;

/** The server, and the libraries that this system lacks for it. The largest serve only features that stay off. */
async function packages(apt: Apt, major: number | undefined): Promise<string[]> {
  const usual = async (): Promise<string | undefined> =>
    /postgresql-\d+/.exec(await apt('apt-cache', 'depends', 'postgresql'))?.[0];
  const server = major ? `postgresql-${major}` : await usual();
  if (!server) throw new Error('apt knows no postgresql package');
  const plan = await apt('apt-get', 'install', '--simulate', '--no-install-recommends', server);
  const libraries = plan.match(/(?<=^Inst )lib\S+/gm) ?? [];
  return [server, ...libraries.filter((name) => !/llvm|libz3|perl|^libc(?:6|-)/.test(name))];
}

/** Data that exists can be read only by the major version that wrote it. */
export function postgresProgram(major: number | undefined, account: Account | undefined): Wanted {
  const homebrew = `brew install postgresql@${major ?? 17}`;
  return {
    file: 'postgres',
    title: major ? `Postgres ${major} (the version that wrote this data)` : `Postgres ${OLDEST} or later`,
    setting: 'DOD_POSTGRES',
    folders: (root) =>
      ['usr/lib/postgresql', 'usr', 'opt/homebrew/opt', 'usr/local/opt']
        .flatMap((parent) => foldersIn(join(root, parent)))
        .filter((folder) => /postgresql|pgsql/.test(folder))
        .map((folder) => join(folder, 'bin')),
    accepts: ([found = 0], path) =>
      (major ? found === major : found >= OLDEST) && existsSync(join(dirname(path), 'initdb')),
    account,
    cacheName: 'postgres',
    installCommand: process.platform === 'darwin' ? homebrew : "your system's postgresql server package",
    packages: (apt) => packages(apt, major),
  };
}
