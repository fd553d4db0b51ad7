import { createReadStream, existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { errorMessage } from '@dod/runtime';
import { type BackupDatabaseConnection, dumpDatabase, restoreDatabase, startPostgres } from '@dod/servers';
import { markDatabaseRestored, migrate, readPostgresVersionAndEmptiness } from '@dod/store';
import { createLogger } from '@dod/telemetry';
import {
  readEmbeddedServerPassword,
  readRunningInstance,
  resolveDataFolder,
  writePrivateFile,
} from '../data-folder.ts';
import { readEnv, readServerUrlFromEnv } from '../env-variables.ts';
import { printResult } from '../terminal-output.ts';
import {
  addFolderKeys,
  type BackupKeys,
  formatKeysFile,
  getKeysFilePath,
  KEY_NAMES,
  type KeyName,
  listUnreadableRunWarnings,
  readFolderKeys,
  readKeysFile,
} from './backup-keys.ts';
import type { ServerCommandOptions } from './index.ts';
import { lockDataFolder } from './lock-data-folder.ts';
import { MIGRATIONS_DIR } from './migrate.ts';

type Work<T> = (database: BackupDatabaseConnection & { isEmpty: boolean }) => Promise<T>;

const log = createLogger('warn');

/** Works on the database at `url`, or else starts the data folder's own for the time being. */
async function withDatabase<T>(url: string | undefined, folder: string, work: Work<T>): Promise<T> {
  if (url) return work({ url, log, ...(await readPostgresVersionAndEmptiness(url)) });
  await lockDataFolder(folder);
  const password = readEmbeddedServerPassword(folder);
  const server = await startPostgres({ folder: join(folder, 'postgres'), password, log });
  return withDatabase(server.url, folder, work).finally(() => server.stop());
}

/** A folder's keys belong to the database that its `dod up` uses, and DATABASE_URL may name any other. */
function readKeysInUse(url: string | undefined, folder: string, isFolderChosen: boolean): BackupKeys {
  const running = readRunningInstance(folder);
  const isFoldersDatabase = running
    ? running.databaseUrl === url
    : !url || (isFolderChosen && !existsSync(join(folder, 'postgres')));
  return isFoldersDatabase ? readFolderKeys(folder, running?.keysFromEnv ?? KEY_NAMES.filter(readEnv)) : {};
}

export async function createBackup(name: string, options: ServerCommandOptions): Promise<void> {
  const [file, folder] = [resolve(name), resolveDataFolder(options.dataDir)];
  const taken = [file, getKeysFilePath(file)].find((path) => existsSync(path));
  if (taken) throw new Error(`${taken} exists, and a backup never replaces a file. Choose another name.`);
  if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}. Make it, or choose another.`);
  const url = readServerUrlFromEnv('DATABASE_URL') ?? readRunningInstance(folder)?.databaseUrl;
  if (!url && !existsSync(join(folder, 'postgres'))) {
    throw new Error(`${folder} holds no database. Name the data folder with --data-dir, or set DATABASE_URL.`);
  }
  const keys = readKeysInUse(url, folder, Boolean(options.dataDir));
  const missingKeys = KEY_NAMES.filter((key) => !keys[key]);
  const keysFile = missingKeys.length < KEY_NAMES.length ? getKeysFilePath(file) : null;
  const runWarnings = await withDatabase(url, folder, async (database) => {
    if (database.isEmpty) throw new Error('The database holds no data of dod-agent. Check DATABASE_URL.');
    const warnings = await listUnreadableRunWarnings(database.url, keys.DOD_REDACTION_KEY);
    // Write to a temporary file, so that an incomplete backup never has the final name.
    const partialFile = `${file}.${process.pid}.partial`;
    try {
      const handle = await open(partialFile, 'wx', 0o600);
      await dumpDatabase(database, handle.fd)
        .then(() => handle.sync())
        .finally(() => handle.close());
      if (keysFile) writePrivateFile(keysFile, formatKeysFile(keys));
      await rename(partialFile, file);
      return warnings;
    } catch (error) {
      await rm(partialFile, { force: true });
      throw new Error(`No backup was made. ${errorMessage(error)}`);
    }
  });
  const keepMessage = `Also keep what you set as ${missingKeys.join(', ')}. The backup does not hold that, and a restore needs it.`;
  const warnings = [...(missingKeys.length > 0 ? [keepMessage] : []), ...runWarnings];
  printResult(options, { file, keysFile, missingKeys, warnings }, () => [
    `Saved ${file}. To load it: dod restore FILE --data-dir NEW_FOLDER`,
    ...(keysFile ? [`Saved its keys in ${keysFile}. A restore needs both files. Guard this one like a password.`] : []),
    ...warnings,
  ]);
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

/** Says which keys the restored installation lacks, and what happens without each. */
function listMissingKeyWarnings(missing: KeyName[], keysFile: string | undefined): string[] {
  if (missing.length === 0) return [];
  const source = keysFile ? `See ${keysFile} for those that were saved.` : 'No keys file came with the backup.';
  return [
    `Before you start dod-agent, set ${missing.join(', ')} as before. ${source}`,
    ...(missing.includes('DOD_INGEST_TOKEN') ? ['With a new ingest token, every sender of alerts is refused.'] : []),
  ];
}

export async function restoreBackup(name: string, options: ServerCommandOptions): Promise<void> {
  const [file, folder] = [resolve(name), resolveDataFolder(options.dataDir)];
  const url = readServerUrlFromEnv('DATABASE_URL');
  const contents = await openBackup(file);
  const keysFile = options.keys ?? [getKeysFilePath(file)].find((path) => existsSync(path));
  const saved = keysFile === undefined ? {} : await readKeysFile(keysFile);
  // With DATABASE_URL, the default folder may belong to another installation.
  const usesFolder = !url || Boolean(options.dataDir);
  const result = await withDatabase(url, folder, async (database) => {
    if (!database.isEmpty) {
      throw new Error('The database already holds data. Restore into a new --data-dir, or an empty DATABASE_URL.');
    }
    await restoreDatabase(database, contents).catch((error: unknown) => {
      throw new Error(`Nothing was restored. ${errorMessage(error)}`);
    });
    // A newer version's backup fails here, and that version must not then act on its old approvals.
    await migrate(database.url, MIGRATIONS_DIR).finally(() => markDatabaseRestored(database.url, new Date()));
    if (usesFolder) addFolderKeys(folder, saved);
    const inFolder = usesFolder ? readFolderKeys(folder) : {};
    const findKey = (key: KeyName): string | undefined => readEnv(key) ?? inFolder[key];
    const missingKeys = KEY_NAMES.filter((key) => !findKey(key) || (saved[key] && saved[key] !== findKey(key)));
    const runWarnings = await listUnreadableRunWarnings(database.url, findKey('DOD_REDACTION_KEY'));
    return { file, missingKeys, warnings: [...listMissingKeyWarnings(missingKeys, keysFile), ...runWarnings] };
  });
  printResult(options, result, () => [
    `Restored ${file}. Approvals from before now have lapsed, and unattended changes are paused.`,
    ...result.warnings,
  ]);
}
