import { mkdirSync } from 'node:fs';
import { errorMessage } from '@dod/runtime';
import { lockFolder } from '@dod/servers';
import { readRunningInstance } from '../data-folder.ts';

/** Locks a data folder until this process ends, and throws if another process holds it. */
export async function lockDataFolder(folder: string): Promise<void> {
  let holder: number | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    holder = await lockFolder(folder);
  } catch (error) {
    throw new Error(`Cannot use ${folder} as the data folder: ${errorMessage(error)}. Choose another with --data-dir.`);
  }
  if (holder === undefined) return;
  const url = readRunningInstance(folder)?.url;
  throw new Error(
    `Another dod up is already running on ${folder} (process ${holder}${url ? `, at ${url}` : ''}). Stop it, or choose another folder with --data-dir.`,
  );
}
