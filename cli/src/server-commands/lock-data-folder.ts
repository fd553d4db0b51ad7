import { mkdirSync } from 'node:fs';
import { errorMessage } from '@dod/runtime';
import { lockFolder } from '@dod/servers';
import { readRunningInstance } from '../data-folder.ts';
import { localizeError, translate } from '../language.ts';

/** Locks a data folder until this process ends, and throws if another process holds it. */
export async function lockDataFolder(folder: string): Promise<void> {
  let holder: number | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    holder = await lockFolder(folder);
  } catch (error) {
    throw new Error(
      translate(
        `Cannot use ${folder} as the data folder: ${errorMessage(error)}. Choose another with --data-dir.`,
        `无法把 ${folder} 用作数据目录：${localizeError(error)}。请用 --data-dir 另选目录。`,
      ),
    );
  }
  if (holder === undefined) return;
  const url = readRunningInstance(folder)?.url;
  throw new Error(
    translate(
      `Another dod up is already running on ${folder} (process ${holder}${url ? `, at ${url}` : ''}). Stop it, or choose another folder with --data-dir.`,
      `已有另一个 dod up 在 ${folder} 上运行（进程 ${holder}${url ? `，地址 ${url}` : ''}）。请停止它，或用 --data-dir 另选目录。`,
    ),
  );
}
