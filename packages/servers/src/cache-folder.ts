import { constants } from 'node:fs';
import { access, chmod, lstat, mkdir } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';

export const isRootUser = process.getuid?.() === 0;

function listCacheFolders(): string[] {
  const { DOD_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (DOD_CACHE_DIR) return [resolve(DOD_CACHE_DIR)];
  // Root's Postgres runs as another user, who cannot enter root's home.
  const usual = isRootUser ? '/var/cache' : XDG_CACHE_HOME || join(homedir(), '.cache');
  return [join(usual, 'dod-agent'), join(tmpdir(), `dod-agent-${process.getuid?.()}`)];
}

async function prepareOwnFolder(folder: string): Promise<boolean> {
  const first = await mkdir(folder, { recursive: true, mode: 0o755 });
  // Whatever the umask, root's Postgres must be able to enter the folders made here.
  for (let made = folder; isRootUser && first && made.startsWith(first); made = dirname(made)) await chmod(made, 0o755);
  await access(folder, constants.W_OK);
  // Programs are run from here, so a folder that someone else made will not do.
  return (await lstat(folder)).uid === process.getuid?.();
}

/** Finds or creates the folder in which downloaded programs are kept. */
export async function ensureProgramCacheFolder(): Promise<string> {
  const folders = listCacheFolders();
  for (const folder of folders.filter(isAbsolute)) if (await prepareOwnFolder(folder).catch(() => false)) return folder;
  throw new Error(`Cannot keep programs in ${folders.join(' or ')}. Set DOD_CACHE_DIR to a folder that you own.`);
}
