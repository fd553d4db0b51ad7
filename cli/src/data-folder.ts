import { randomBytes } from 'node:crypto';
import { accessSync, constants, existsSync, lstatSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Language } from '@dod/runtime';
import { translate } from './language.ts';

/** What a running `dod up` records about itself, for the other commands. */
export interface RunningInstance {
  pid: number;
  url: string;
  adminToken: string;
  databaseUrl: string;
  natsUrl: string;
  ownNats: boolean;
  /** The variables that it was given in place of the folder's tokens and key. */
  keysFromEnv?: string[];
  configFile: string | undefined;
  kubeconfig: string | undefined;
  /** As configured at its start. Absent before 0.3.0. */
  language?: Language;
}

type SecretName = 'admin-token' | 'ingest-token' | 'redaction-key' | 'server-password';

function canCreate(folder: string): boolean {
  if (!existsSync(folder)) return canCreate(dirname(folder));
  try {
    accessSync(`${folder}/.`, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A folder in the user's home, or in /var/tmp (which survives a reboot) if the home is not writable. */
function defaultFolder(): string {
  const preferred = join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'dod-agent');
  if (isAbsolute(preferred) && canCreate(preferred)) return preferred;
  const fallback = `/var/tmp/dod-agent-${process.getuid?.()}`;
  const owner = lstatSync(fallback, { throwIfNoEntry: false })?.uid;
  if (owner === undefined || owner === process.getuid?.()) return fallback;
  throw new Error(
    translate(
      `Cannot write to ${preferred}, and ${fallback} is someone else's. Choose a folder with --data-dir.`,
      `无法写入 ${preferred}，而 ${fallback} 属于其他用户。请用 --data-dir 选择目录。`,
    ),
  );
}

export function resolveDataFolder(chosen?: string): string {
  return resolve(chosen || process.env.DOD_DATA_DIR || defaultFolder());
}

/** The demo's own data folder, which each demo empties. */
export const getDemoDataFolder = (folder: string): string => join(folder, '.demo');

export const getRunningInstanceFilePath = (folder: string): string => join(folder, 'running.json');

function readIfExists(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined;
}

/** Only its owner can read the file, and nobody sees it half written. */
export function writePrivateFile(file: string, text: string): void {
  writeFileSync(`${file}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

export const readSecret = (folder: string, name: SecretName): string | undefined => readIfExists(join(folder, name));

export function writeSecret(folder: string, name: SecretName, secret: string): void {
  writePrivateFile(join(folder, name), `${secret}\n`);
}

/** Reads a secret from the data folder, and generates it on first use. */
export function readOrCreateSecret(folder: string, name: SecretName): string {
  const existing = readSecret(folder, name);
  if (existing) return existing;
  const secret = randomBytes(24).toString('hex');
  writeSecret(folder, name, secret);
  return secret;
}

/** The password of the built-in servers. Postgres keeps the one that it was made with, so a new one would not open it. */
export function readEmbeddedServerPassword(folder: string): string {
  const file = join(folder, 'server-password');
  if (!readIfExists(file) && existsSync(join(folder, 'postgres/data'))) {
    throw new Error(
      translate(
        `${file} is missing, and the database beside it needs it. Put it back, or restore a backup into a new --data-dir.`,
        `缺少 ${file}，而旁边的数据库需要它。请把它放回，或把备份恢复到新的 --data-dir。`,
      ),
    );
  }
  return readOrCreateSecret(folder, 'server-password');
}

export function readRunningInstance(folder: string): RunningInstance | undefined {
  const text = readIfExists(getRunningInstanceFilePath(folder));
  if (!text) return undefined;
  const running = JSON.parse(text) as RunningInstance;
  try {
    // A killed process leaves its file behind, and its port may belong to another program by now.
    process.kill(running.pid, 0);
    return running;
  } catch {
    return undefined;
  }
}

/** The `dod up` that runs on a data folder, or else its demo, and its admin token. */
export function findLocalApiServer(dataDir?: string): { url: string; token: string; language?: Language } | undefined {
  const folder = resolveDataFolder(dataDir);
  const running = readRunningInstance(folder) ?? readRunningInstance(getDemoDataFolder(folder));
  return running && { url: running.url, token: running.adminToken, language: running.language };
}
