import { createReadStream, existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { errorMessage } from '@dod/runtime';
import { type BackupDatabaseConnection, dumpDatabase, restoreDatabase, startPostgres } from '@dod/servers';
import { markDatabaseRestored, migrate, readPostgresVersionAndEmptiness } from '@dod/store';
import { createLogger } from '@dod/telemetry';
import { readEmbeddedServerPassword, readRunningInstance, resolveDataFolder } from '../data-folder.ts';
import { readServerUrlFromEnv } from '../env-variables.ts';
import { printResult } from '../terminal-output.ts';
import type { ServerCommandOptions } from './index.ts';
import { lockDataFolder } from './lock-data-folder.ts';
import { MIGRATIONS_DIR } from './migrate.ts';

type Work = (database: BackupDatabaseConnection & { isEmpty: boolean }) => Promise<void>;

const log = createLogger('warn');

/** Works on the database at `url`, or else starts the data folder's own for the time being. */
async function withDatabase(url: string | undefined, folder: string, work: Work): Promise<void> {
  if (url) return work({ url, log, ...(await readPostgresVersionAndEmptiness(url)) });
  await lockDataFolder(folder);
  const password = readEmbeddedServerPassword(folder);
  const server = await startPostgres({ folder: join(folder, 'postgres'), password, log });
  await withDatabase(server.url, folder, work).finally(() => server.stop());
}

export async function createBackup(name: string, options: ServerCommandOptions): Promise<void> {
  const [file, folder] = [resolve(name), resolveDataFolder(options.dataDir)];
  if (existsSync(file)) throw new Error(`${file} exists, and a backup never replaces a file. Choose another name.`);
  if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}. Make it, or choose another.`);
  const url = readServerUrlFromEnv('DATABASE_URL') ?? readRunningInstance(folder)?.databaseUrl;
  if (!url && !existsSync(join(folder, 'postgres'))) {
    throw new Error(`${folder} holds no database. Name the data folder with --data-dir, or set DATABASE_URL.`);
  }
  await withDatabase(url, folder, async (database) => {
    if (database.isEmpty) throw new Error('The database holds no data of dod-agent. Check DATABASE_URL.');
    // Write to a temporary file, so that an incomplete backup never has the final name.
    const partialFile = `${file}.${process.pid}.partial`;
    try {
      const handle = await open(partialFile, 'wx', 0o600);
      await dumpDatabase(database, handle.fd)
        .then(() => handle.sync())
        .finally(() => handle.close());
      await rename(partialFile, file);
    } catch (error) {
      await rm(partialFile, { force: true });
      throw new Error(`No backup was made. ${errorMessage(error)}`);
    }
  });
  printResult(options, { file }, () => [`Saved ${file}. To load it: dod restore FILE --data-dir NEW_FOLDER`]);
}

/** How much of a backup is searched for its CREATE TABLE statements, which come first and are far shorter. */
const HEAD_BYTES = 1_000_000;
const OUR_TABLES = ['incidents', 'outbox', 'audit_log', 'migrations'];

/** Reads the file once, so that it may be a pipe. Another program's dump would load well, and spoil the database. */
async function openBackup(file: string): Promise<Readable> {
  const source = createReadStream(file);
  let head = Buffer.alloc(0);
  try {
    for await (const chunk of source.iterator({ destroyOnReturn: false })) {
      head = Buffer.concat([head, chunk as Buffer]);
      if (head.length >= HEAD_BYTES) break;
    }
  } catch (error) {
    throw new Error(`Cannot read the backup: ${errorMessage(error)}`);
  }
  const isOurs = head.indexOf('PGDMP') === 0 && OUR_TABLES.every((name) => head.includes(`TABLE public.${name} (`));
  if (!isOurs) {
    throw new Error(`Nothing was restored. ${file} is not a whole backup of dod-agent, as dod backup writes one.`);
  }
  async function* whole(): AsyncGenerator<Buffer> {
    yield head;
    yield* source;
  }
  return Readable.from(whole());
}

export async function restoreBackup(name: string, options: ServerCommandOptions): Promise<void> {
  const file = resolve(name);
  const contents = await openBackup(file);
  await withDatabase(readServerUrlFromEnv('DATABASE_URL'), resolveDataFolder(options.dataDir), async (database) => {
    if (!database.isEmpty) {
      throw new Error('The database already holds data. Restore into a new --data-dir, or an empty DATABASE_URL.');
    }
    await restoreDatabase(database, contents).catch((error: unknown) => {
      throw new Error(`Nothing was restored. ${errorMessage(error)}`);
    });
    // A newer version's backup fails here, and that version must not then act on its old approvals.
    await migrate(database.url, MIGRATIONS_DIR).finally(() => markDatabaseRestored(database.url, new Date()));
  });
  printResult(options, { file }, () => [
    `Restored ${file}. Approvals from before now have lapsed, and unattended changes are paused.`,
  ]);
}
