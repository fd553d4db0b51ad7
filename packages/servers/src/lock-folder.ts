import { readdir, readlink, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { findRunningPid, getProcessIdentity } from './processes.ts';

/**
 * Takes a folder for as long as this process lives, or returns the id of the process that has it. The lock is the link
 * `lock.N` with the highest N. Replacing a dead holder means creating the next one, which only one contender can do.
 */
export async function lockFolder(folder: string): Promise<number | undefined> {
  const lock = (turn: number): string => join(folder, `lock.${turn}`);
  const self = (await getProcessIdentity(process.pid)) ?? '';
  for (;;) {
    const turns = (await readdir(folder)).flatMap((name) => /^lock\.(\d+)$/.exec(name)?.[1] ?? []).map(Number);
    const latest = Math.max(0, ...turns);
    const holder = await readlink(lock(latest)).then(findRunningPid, () => undefined);
    if (holder === process.pid) {
      await Promise.all(turns.filter((turn) => turn < latest).map((turn) => rm(lock(turn), { force: true })));
      return undefined;
    }
    if (holder) return holder;
    await symlink(self, lock(latest + 1)).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
    });
  }
}
