import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { errorMessage } from '@dod/runtime';
import { ensureProgramCacheFolder } from './cache-folder.ts';
import { execFileAsync } from './processes.ts';
import type { LocalServerOptions } from './supervise.ts';
import { type AptPackageSpec, unpackAptPackages } from './unpack-apt-packages.ts';

export interface InstalledProgram {
  path: string;
  /** The complete environment to run it with. */
  env: Record<string, string>;
}

export interface UnixAccount {
  uid: number;
  gid: number;
}

export interface ProgramSpec extends AptPackageSpec {
  file: string;
  /** Such as "Postgres 14 or later". */
  title: string;
  /** The environment variable that gives the program's path, or says `fetch` to pass over what is installed. */
  envVariable: string;
  /** Where packages put it, under the system's root or under an unpacked one. */
  folders(root: string): string[];
  accepts(version: number[], path: string): boolean;
  account?: UnixAccount;
  cacheName: string;
  installCommand: string;
}

/** The folders in `parent`, the highest version first. */
export function listFoldersNewestFirst(parent: string): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name));
}

async function findFirstSuitable(
  spec: ProgramSpec,
  paths: string[],
  libraries: string[] = [],
): Promise<InstalledProgram | undefined> {
  const env = { PATH: '/usr/bin:/bin', LC_ALL: 'C', LD_LIBRARY_PATH: libraries.join(delimiter) };
  for (const path of paths.filter(existsSync).map((link) => realpathSync(link))) {
    try {
      const { stdout } = await execFileAsync(path, ['--version'], { env, cwd: '/', ...spec.account });
      if (spec.accepts(/\d+(?:\.\d+)*/.exec(stdout)?.[0].split('.').map(Number) ?? [], path)) return { path, env };
    } catch {
      // It does not run here, or not as that account.
    }
  }
  return undefined;
}

async function fetchProgram(spec: ProgramSpec, log: LocalServerOptions['log']): Promise<InstalledProgram> {
  const root = join(await ensureProgramCacheFolder(), `${spec.cacheName}-${process.arch}`);
  const advice = `Install it (${spec.installCommand}), or set ${spec.envVariable} to its path.`;
  if (!existsSync(root)) {
    if (!existsSync('/etc/apt')) throw new Error(`${spec.title} was not found. ${advice}`);
    log.info(`Fetching ${spec.title} into ${root}. This happens once.`);
    await unpackAptPackages(root, spec).catch((error: unknown) => {
      throw new Error(`${spec.title} was not found, and apt could not fetch it. ${advice}\n${errorMessage(error)}`);
    });
  }
  const libraries = [...listFoldersNewestFirst(join(root, 'usr/lib')), ...listFoldersNewestFirst(join(root, 'lib'))];
  const paths = spec.folders(root).map((folder) => join(folder, spec.file));
  const program = await findFirstSuitable(spec, paths, libraries);
  if (program) return program;
  const access = spec.account ? ` It runs as user ${spec.account.uid}, who must be able to enter that folder.` : '';
  throw new Error(`What apt fetched into ${root} does not run as ${spec.title}.${access} ${advice}`);
}

/** Looks at the environment variable, PATH and the usual folders, and otherwise downloads the program. */
export async function findOrDownloadProgram(
  spec: ProgramSpec,
  log: LocalServerOptions['log'],
): Promise<InstalledProgram> {
  const chosen = process.env[spec.envVariable];
  if (chosen === 'fetch') return fetchProgram(spec, log);
  if (chosen) {
    const program = await findFirstSuitable(spec, [chosen]);
    if (program) return program;
    throw new Error(`${spec.envVariable} is ${chosen}, which does not run as ${spec.title}. Correct it, or unset it.`);
  }
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...spec.folders('/')];
  const paths = folders.map((folder) => join(folder, spec.file));
  return (await findFirstSuitable(spec, paths)) ?? fetchProgram(spec, log);
}
