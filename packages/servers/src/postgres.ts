import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { chown, mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isRootUser } from './cache-folder.ts';
import { findOrDownloadProgram, type InstalledProgram, type UnixAccount } from './find-program.ts';
import { getPostgresProgramSpec } from './postgres-program-specs.ts';
import { execFileAsync } from './processes.ts';
import { type LocalServer, type LocalServerOptions, superviseServer } from './supervise.ts';

const SETTINGS = {
  listen_addresses: '127.0.0.1',
  unix_socket_directories: '',
  jit: 'off',
  // The indexes of a million alerts fit, and a storm does not force a checkpoint, after which whole pages are logged.
  shared_buffers: '256MB',
  max_wal_size: '2GB',
  // The log is read for the line that says it is ready, and must not repeat statements, which hold users' text.
  lc_messages: 'C',
  log_min_error_statement: 'panic',
};

interface Installation {
  folder: string;
  program: InstalledProgram;
  account: UnixAccount | undefined;
}

/** Postgres refuses to run as root. Root runs it as the owner of the data, or else as an unprivileged account. */
async function chooseAccount(folder: string): Promise<UnixAccount | undefined> {
  if (!isRootUser) return undefined;
  const { uid, gid } = await stat(folder);
  if (uid !== 0) return { uid, gid };
  const id = async (flag: string): Promise<number> =>
    Number(
      (
        await execFileAsync('/usr/bin/id', [flag, 'postgres']).catch(() =>
          execFileAsync('/usr/bin/id', [flag, 'nobody']),
        )
      ).stdout,
    );
  const account = { uid: await id('-u'), gid: await id('-g') };
  // Root may have restored the data from a backup.
  if (existsSync(join(folder, 'data/PG_VERSION'))) {
    await execFileAsync('/bin/sh', ['-c', 'chown -R "$0" data', `${account.uid}:${account.gid}`], { cwd: folder });
  }
  await chown(folder, account.uid, account.gid);
  return account;
}

/** The other account may be barred from the folder's parents, so it reaches the folder through an open descriptor. */
function launch(
  { folder, program, account }: Installation,
  file: string,
  args: (at: string) => string[],
): ChildProcess {
  const descriptor = openSync(folder, 'r');
  try {
    const at = account && process.platform === 'linux' ? '/proc/self/fd/3' : folder;
    return spawn(join(dirname(program.path), file), args(at), {
      cwd: '/',
      env: program.env,
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe', descriptor],
      ...account,
    });
  } finally {
    closeSync(descriptor);
  }
}

/** The data appears under its name only when complete, so a first start that is interrupted can be repeated. */
async function initialise(installation: Installation, password: string): Promise<void> {
  const { folder, account } = installation;
  const draft = `draft-${Date.now()}`;
  const passwordFile = join(folder, 'password');
  await rm(passwordFile, { force: true });
  await writeFile(passwordFile, password, { mode: 0o600, flag: 'wx' });
  if (account) await chown(passwordFile, account.uid, account.gid);
  const initdb = launch(installation, 'initdb', (at) => [
    `--pgdata=${at}/${draft}`,
    `--pwfile=${at}/password`,
    '--username=dod',
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    '--locale=C',
  ]);
  const [output, [code]] = await Promise.all([initdb.stderr?.toArray(), once(initdb, 'close')]);
  await rm(passwordFile);
  if (code !== 0) throw new Error(`Postgres could not set up its data in ${folder}:\n${output?.join('').trim()}`);
  await rename(join(folder, draft), join(folder, 'data'));
  for (const name of (await readdir(folder)).filter((one) => one.startsWith('draft-'))) {
    // The initdb of an interrupted start may still be writing there.
    await rm(join(folder, name), { recursive: true }).catch(() => {});
  }
}

export async function startPostgres(options: LocalServerOptions, settings: object = {}): Promise<LocalServer> {
  const { folder, password, log } = options;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const account = await chooseAccount(folder);
  const major = await readFile(join(folder, 'data/PG_VERSION'), 'utf8').then(Number, () => undefined);
  const installation = {
    folder,
    account,
    program: await findOrDownloadProgram(getPostgresProgramSpec(major, account), log),
  };
  if (major === undefined) await initialise(installation, password);

  return superviseServer(
    {
      name: 'Postgres',
      pidFile: `${folder}.pid`,
      // The old server has exited, but Postgres would mistake a zombie or a reused process id for it.
      prepare: () => rm(join(folder, 'data/postmaster.pid'), { force: true }),
      launch(port) {
        const flags = Object.entries({ ...SETTINGS, ...settings, port }).map(([name, value]) => `--${name}=${value}`);
        return launch(installation, 'postgres', (at) => ['-D', `${at}/data`, ...flags]);
      },
      readyLine: 'ready to accept connections',
      url: (port) => `postgres://dod:${encodeURIComponent(password)}@127.0.0.1:${port}/postgres?sslmode=disable`,
    },
    options,
  );
}
