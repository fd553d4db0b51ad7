import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listFoldersNewestFirst, type ProgramSpec, type UnixAccount } from './find-program.ts';
import type { AptRunner } from './unpack-apt-packages.ts';

const MIN_MAJOR_VERSION = 14;

/** A package, and the libraries that this system lacks for it. The largest serve only features that stay off. */
async function packages(apt: AptRunner, family: string, major: number | undefined): Promise<string[]> {
  const usual = async (): Promise<string | undefined> =>
    /postgresql-(\d+)/.exec(await apt('apt-cache', 'depends', 'postgresql'))?.[1];
  const version = major ?? (await usual());
  if (!version) throw new Error('apt knows no postgresql package');
  const wanted = `${family}-${version}`;
  const plan = await apt('apt-get', 'install', '--simulate', '--no-install-recommends', wanted);
  const libraries = plan.match(/(?<=^Inst )lib\S+/gm) ?? [];
  return [wanted, ...libraries.filter((name) => !/llvm|libz3|perl|^libc(?:6|-)/.test(name))];
}

const folders = (root: string): string[] =>
  ['usr/lib/postgresql', 'usr', 'opt/homebrew/opt', 'usr/local/opt']
    .flatMap((parent) => listFoldersNewestFirst(join(root, parent)))
    .filter((folder) => /postgresql|pgsql/.test(folder))
    .map((folder) => join(folder, 'bin'));

/** Data that exists can be read only by the major version that wrote it. */
export function getPostgresProgramSpec(major: number | undefined, account: UnixAccount | undefined): ProgramSpec {
  const homebrew = `brew install postgresql@${major ?? 17}`;
  return {
    file: 'postgres',
    title: major ? `Postgres ${major} (the version that wrote this data)` : `Postgres ${MIN_MAJOR_VERSION} or later`,
    envVariable: 'DOD_POSTGRES',
    folders,
    accepts: ([found = 0], path) =>
      (major ? found === major : found >= MIN_MAJOR_VERSION) && existsSync(join(dirname(path), 'initdb')),
    account,
    cacheName: 'postgres',
    installCommand: process.platform === 'darwin' ? homebrew : "your system's postgresql server package",
    packages: (apt) => packages(apt, 'postgresql', major),
  };
}

/** What a newer pg_dump writes may not load into the server that it came from, so the versions must agree. */
export function getPgDumpProgramSpec(major: number): ProgramSpec {
  return {
    file: 'pg_dump',
    title: `pg_dump ${major}`,
    envVariable: 'DOD_PG_DUMP',
    folders,
    accepts: ([found], path) => found === major && existsSync(join(dirname(path), 'pg_restore')),
    cacheName: `postgres-client-${major}`,
    installCommand: `your system's postgresql ${major} client package`,
    packages: (apt) => packages(apt, 'postgresql-client', major),
  };
}
