// The keys that belong with a backup. They have a file of their own, so that the dump alone gives away no secret.
import { mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createSecretCipher } from '@dod/observations';
import { decodeText, errorMessage } from '@dod/runtime';
import { listEncryptedRunSecrets } from '@dod/store';
import { readSecret, writeSecret } from '../data-folder.ts';
import { localizeError, type Translated, translate } from '../language.ts';

/** Each key's variable, and its file in a data folder. */
const KEY_FILES = {
  DOD_ADMIN_TOKEN: 'admin-token',
  DOD_INGEST_TOKEN: 'ingest-token',
  DOD_REDACTION_KEY: 'redaction-key',
} as const;

export type KeyName = keyof typeof KEY_FILES;
export type BackupKeys = Partial<Record<KeyName, string>>;

export const KEY_NAMES = Object.keys(KEY_FILES) as KeyName[];

export const getKeysFilePath = (backupFile: string): string => `${backupFile}.keys`;

function collectKeys(read: (name: KeyName) => string | undefined): BackupKeys {
  return Object.fromEntries(KEY_NAMES.map((name) => [name, read(name)] as const).filter(([, value]) => value));
}

/** The keys in a data folder, except those that a variable takes the place of. */
export function readFolderKeys(folder: string, overridden: string[] = []): BackupKeys {
  return collectKeys((name) => (overridden.includes(name) ? undefined : readSecret(folder, KEY_FILES[name])));
}

/** Gives a data folder the keys that it lacks. A key that is already there is never replaced. */
export function addFolderKeys(folder: string, keys: BackupKeys): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const present = readFolderKeys(folder);
  for (const name of KEY_NAMES) if (keys[name] && !present[name]) writeSecret(folder, KEY_FILES[name], keys[name]);
}

/** The format is that of an environment file, so that separate services can be given the same keys. */
export function formatKeysFile(keys: BackupKeys): string {
  return KEY_NAMES.flatMap((name) => (keys[name] ? `${name}=${keys[name]}\n` : [])).join('');
}

export function parseKeysFile(text: string): BackupKeys {
  return collectKeys(
    (name) => new RegExp(`^\\s*(?:export +)?${name} *= *(["']?)(.*?)\\1[ \\t]*$`, 'im').exec(text)?.[2],
  );
}

export async function readKeysFile(file: string): Promise<BackupKeys> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new Error(
      translate(
        `Nothing was restored. Cannot read the keys: ${errorMessage(error)}`,
        `未恢复任何内容。无法读取密钥：${localizeError(error)}`,
      ),
    );
  });
  const keys = parseKeysFile(decodeText(bytes) ?? '');
  if (Object.keys(keys).length > 0) return keys;
  throw new Error(
    translate(
      `Nothing was restored. ${file} sets none of ${KEY_NAMES.join(', ')}.`,
      `未恢复任何内容。${file} 没有设置 ${KEY_NAMES.join(', ')} 中的任何一项。`,
    ),
  );
}

const RUNS_NAMED = 5;

/** Warns of the unfinished runs whose parameters the key does not decrypt. */
export async function listUnreadableRunWarnings(databaseUrl: string, key: string | undefined): Promise<Translated[]> {
  const cipher = key ? createSecretCipher(key) : undefined;
  const runs = await listEncryptedRunSecrets(databaseUrl);
  const ids = runs.filter(({ secrets }) => cipher?.decrypt(secrets) === undefined).map(({ runId }) => runId);
  if (ids.length === 0) return [];
  const more =
    ids.length > RUNS_NAMED
      ? translate(` and ${ids.length - RUNS_NAMED} more`, `，另有 ${ids.length - RUNS_NAMED} 个`)
      : '';
  return [
    translate(
      `These unfinished runs can go on only with the DOD_REDACTION_KEY that they were started with: ${ids.slice(0, RUNS_NAMED).join(', ')}${more}.`,
      `以下未完成的执行必须使用发起时的 DOD_REDACTION_KEY 才能继续：${ids.slice(0, RUNS_NAMED).join(', ')}${more}。`,
    ),
  ];
}
