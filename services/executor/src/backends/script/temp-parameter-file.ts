// The only place where a secret parameter is written. The file lives for one action.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstat, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TemplateVariables } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import { getOperatingSystem } from './operating-system.ts';

const FOLDER = /^dod-action-(\d+)-/;

function formatConfig(parameters: TemplateVariables): string {
  const lines = Object.entries(parameters).map(([name, value]) => {
    if (/[\r\n\0]/.test(String(value)))
      throw new Refusal(
        'invalid',
        text(`${name} holds a line break. Give it on one line`, `${name} 含有换行。请写在一行内`),
      );
    return `${name}=${String(value)}\n`;
  });
  return lines.join('');
}

export async function withTempParameterFile<T>(
  parameters: TemplateVariables,
  use: (file: string, onStart: (group: number) => void) => Promise<T>,
): Promise<T> {
  const content = formatConfig(parameters);
  const folder = await mkdtemp(join(tmpdir(), `dod-action-${process.pid}-`));
  const system = getOperatingSystem();
  const guard = spawn(...system.getGuardCommand(folder), {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot },
  });
  // Should the guard be killed, the file is still removed below.
  guard.stdin.on('error', () => {});
  try {
    await once(guard, 'spawn');
    await system.restrictToOwner(folder);
    const file = join(folder, 'config.txt');
    await writeFile(file, content, { mode: 0o600, flag: 'wx' });
    return await use(file, (group) => guard.stdin.write(`${group}\n`));
  } finally {
    // Windows cannot remove a file that is still open. That must not fail an action that has run: the guard tries again.
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    guard.stdin.end('\n');
  }
}

function isAnotherLiveProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Removes the files left by a power cut or a killed container, where the guard dies too. Call it on start. */
export async function removeStaleParameterFiles(): Promise<void> {
  const left = (await readdir(tmpdir())).filter((name) => FOLDER.test(name));
  await Promise.allSettled(
    left.map(async (name) => {
      const { uid, mtimeMs } = await lstat(join(tmpdir(), name));
      // In a container, the process before this one had the same id.
      const isOurs = uid === (process.getuid?.() ?? uid) && mtimeMs < performance.timeOrigin;
      if (isOurs && !isAnotherLiveProcess(Number(FOLDER.exec(name)?.[1])))
        await rm(join(tmpdir(), name), { recursive: true });
    }),
  );
}
