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
import { localizeError, type Translated, translate } from '../language.ts';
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
  if (taken)
    throw new Error(
      translate(
        `${taken} exists, and a backup never replaces a file. Choose another name.`,
        `${taken} 已存在，而备份从不覆盖文件。请换一个名称。`,
      ),
    );
  if (!existsSync(dirname(file)))
    throw new Error(
      translate(
        `There is no folder ${dirname(file)}. Make it, or choose another.`,
        `目录 ${dirname(file)} 不存在。请创建它，或另选目录。`,
      ),
    );
  const url = readServerUrlFromEnv('DATABASE_URL') ?? readRunningInstance(folder)?.databaseUrl;
  if (!url && !existsSync(join(folder, 'postgres'))) {
    throw new Error(
      translate(
        `${folder} holds no database. Name the data folder with --data-dir, or set DATABASE_URL.`,
        `${folder} 中没有数据库。请用 --data-dir 指定数据目录，或设置 DATABASE_URL。`,
      ),
    );
  }
  const keys = readKeysInUse(url, folder, Boolean(options.dataDir));
  const missingKeys = KEY_NAMES.filter((key) => !keys[key]);
  const keysFile = missingKeys.length < KEY_NAMES.length ? getKeysFilePath(file) : null;
  const runWarnings = await withDatabase(url, folder, async (database) => {
    if (database.isEmpty)
      throw new Error(
        translate(
          'The database holds no data of dod-agent. Check DATABASE_URL.',
          '数据库中没有 dod-agent 的数据。请检查 DATABASE_URL。',
        ),
      );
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
      throw new Error(translate(`No backup was made. ${errorMessage(error)}`, `未生成备份。${localizeError(error)}`));
    }
  });
  const keepMessage = translate(
    `Also keep what you set as ${missingKeys.join(', ')}. The backup does not hold that, and a restore needs it.`,
    `请同时保存你为 ${missingKeys.join(', ')} 设置的值。备份中不含这些值，而恢复时需要。`,
  );
  const warnings = [...(missingKeys.length > 0 ? [keepMessage] : []), ...runWarnings];
  printResult(options, { file, keysFile, missingKeys, warnings }, () => [
    translate(
      `Saved ${file}. To load it: dod restore FILE --data-dir NEW_FOLDER`,
      `已保存 ${file}。如要载入：dod restore FILE --data-dir NEW_FOLDER`,
    ),
    ...(keysFile
      ? [
          translate(
            `Saved its keys in ${keysFile}. A restore needs both files. Guard this one like a password.`,
            `密钥已保存到 ${keysFile}。恢复时两个文件都需要。请像保管密码一样保管它。`,
          ),
        ]
      : []),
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
    throw new Error(
      translate(`Cannot read the backup: ${errorMessage(error)}`, `无法读取备份：${localizeError(error)}`),
    );
  }
  const isOurs = head.indexOf('PGDMP') === 0 && OUR_TABLES.every((name) => head.includes(`TABLE public.${name} (`));
  if (!isOurs) {
    throw new Error(
      translate(
        `Nothing was restored. ${file} is not a whole backup of dod-agent, as dod backup writes one.`,
        `未恢复任何内容。${file} 不是 dod backup 生成的完整备份。`,
      ),
    );
  }
  async function* whole(): AsyncGenerator<Buffer> {
    yield head;
    yield* source;
  }
  return Readable.from(whole());
}

/** Says which keys the restored installation lacks, and what happens without each. */
function listMissingKeyWarnings(missing: KeyName[], keysFile: string | undefined): Translated[] {
  if (missing.length === 0) return [];
  const source = keysFile
    ? translate(`See ${keysFile} for those that were saved.`, `已保存的值见 ${keysFile}。`)
    : translate('No keys file came with the backup.', '备份没有附带密钥文件。');
  return [
    translate(
      `Before you start dod-agent, set ${missing.join(', ')} as before. ${source}`,
      `启动 dod-agent 之前，请把 ${missing.join(', ')} 设为原来的值。${source}`,
    ),
    ...(missing.includes('DOD_INGEST_TOKEN')
      ? [
          translate(
            'With a new ingest token, every sender of alerts is refused.',
            '若换用新的接入令牌，所有告警发送方都会被拒绝。',
          ),
        ]
      : []),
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
      throw new Error(
        translate(
          'The database already holds data. Restore into a new --data-dir, or an empty DATABASE_URL.',
          '数据库中已有数据。请恢复到新的 --data-dir，或空的 DATABASE_URL。',
        ),
      );
    }
    await restoreDatabase(database, contents).catch((error: unknown) => {
      throw new Error(
        translate(`Nothing was restored. ${errorMessage(error)}`, `未恢复任何内容。${localizeError(error)}`),
      );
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
    translate(
      `Restored ${file}. Approvals from before now have lapsed, and unattended changes are paused.`,
      `已恢复 ${file}。此前的批准均已失效，无人值守的变更已暂停。`,
    ),
    ...result.warnings,
  ]);
}
