import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { messageOf } from '@dod/runtime';
import { type Order, unpackPackages } from './apt.ts';
import { cacheFolder } from './cache.ts';
import { run } from './processes.ts';
import type { ServerOptions } from './supervise.ts';

export interface Program {
  path: string;
  /** All the environment that it gets. */
  env: Record<string, string>;
}

export interface Account {
  uid: number;
  gid: number;
}

export interface Wanted extends Order {
  file: string;
  /** Such as "Postgres 14 or later". */
  title: string;
  /** The environment variable that gives the program's path, or says `fetch` to pass over what is installed. */
  setting: string;
  /** Where packages put it, under the system's root or under an unpacked one. */
  folders(root: string): string[];
  accepts(version: number[], path: string): boolean;
  account?: Account;
  cacheName: string;
  installCommand: string;
}

/** The folders in `parent`, the highest version first. */
export function foldersIn(parent: string): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name));
}

async function firstSuitable(wanted: Wanted, paths: string[], libraries: string[] = []): Promise<Program | undefined> {
  const env = { PATH: '/usr/bin:/bin', LC_ALL: 'C', LD_LIBRARY_PATH: libraries.join(delimiter) };
  for (const path of paths.filter(existsSync).map((link) => realpathSync(link))) {
    try {
      const { stdout } = await run(path, ['--version'], { env, cwd: '/', ...wanted.account });
      if (wanted.accepts(/\d+(?:\.\d+)*/.exec(stdout)?.[0].split('.').map(Number) ?? [], path)) return { path, env };
    } catch {
      // It does not run here, or not as that account.
    }
  }
  return undefined;
}

async function fetched(wanted: Wanted, log: ServerOptions['log']): Promise<Program> {
  const root = join(await cacheFolder(), `${wanted.cacheName}-${process.arch}`);
  const advice = `Install it (${wanted.installCommand}), or set ${wanted.setting} to its path.`;
  if (!existsSync(root)) {
    if (!existsSync('/etc/apt')) throw new Error(`${wanted.title} was not found. ${advice}`);
    log.info(`Fetching ${wanted.title} into ${root}. This happens once.`);
    await unpackPackages(root, wanted).catch((error: unknown) => {
      throw new Error(`${wanted.title} was not found, and apt could not fetch it. ${advice}\n${messageOf(error)}`);
    });
  }
  const libraries = [...foldersIn(join(root, 'usr/lib')), ...foldersIn(join(root, 'lib'))];
  const paths = wanted.folders(root).map((folder) => join(folder, wanted.file));
  const program = await firstSuitable(wanted, paths, libraries);
  if (program) return program;
  const access = wanted.account ? ` It runs as user ${wanted.account.uid}, who must be able to enter that folder.` : '';
  throw new Error(`What apt fetched into ${root} does not run as ${wanted.title}.${access} ${advice}`);
}

/** Looks in the setting, on PATH and in the usual folders. What is not there is fetched into a cache. */
export async function findProgram(wanted: Wanted, log: ServerOptions['log']): Promise<Program> {
  const chosen = process.env[wanted.setting];
  if (chosen === 'fetch') return fetched(wanted, log);
  if (chosen) {
    const program = await firstSuitable(wanted, [chosen]);
    if (program) return program;
    throw new Error(`${wanted.setting} is ${chosen}, which does not run as ${wanted.title}. Correct it, or unset it.`);
  }
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...wanted.folders('/')];
  const paths = folders.map((folder) => join(folder, wanted.file));
  return (await firstSuitable(wanted, paths)) ?? fetched(wanted, log);
}
