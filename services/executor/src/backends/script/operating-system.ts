// All that the script back end does differently on Windows, which has no signals, process groups or file modes.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

export interface OperatingSystem {
  /** Whether a script starts as the leader of a process group of its own. */
  hasProcessGroups: boolean;
  findPowerShell(): string;
  /** Ends a script and all that it started. Without `isForced`, it may let them clean up. Never rejects. */
  endProcessTree(pid: number, isForced: boolean): Promise<void>;
  /** Keeps other accounts out of a folder that `mkdtemp` made. */
  restrictToOwner(folder: string): Promise<void>;
  /** A program that outlives dod-agent, and removes the folder when its input ends. */
  getGuardCommand(folder: string): [program: string, args: string[]];
}

/**
 * It reads the script's process group, and then "done". If its input ends before that, dod-agent has died: it ends the
 * script, which nobody would time out and a resumed run might overlap, and removes the file.
 */
const SHELL_GUARD = 'read -r group; read -r done || [ -z "$group" ] || kill -s KILL -- "-$group"; rm -rf -- "$1"';

const POSIX: OperatingSystem = {
  hasProcessGroups: true,
  findPowerShell: () => 'pwsh',
  async endProcessTree(pid, isForced) {
    try {
      process.kill(-pid, isForced ? 'SIGKILL' : 'SIGTERM');
    } catch {
      // Every member has ended.
    }
  },
  // The folder has the mode 0700 from the start.
  async restrictToOwner() {},
  getGuardCommand: (folder) => ['/bin/sh', ['-c', SHELL_GUARD, 'dod-guard', folder]],
};

/** On Windows, a child that is not detached ends with its parent, so the guard has only the file to remove. */
const NODE_GUARD =
  "process.stdin.resume().on('close', () => fs.rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 10 }))";
/** Full control for the owner of each file, and for nobody else. The SID is the same in every language of Windows. */
const OWNER_ONLY = ['/inheritance:r', '/grant:r', '*S-1-3-4:(OI)(CI)F'];

const runHidden = (program: string, args: string[]): Promise<unknown> =>
  promisify(execFile)(program, args, { env: process.env, windowsHide: true });

const WINDOWS: OperatingSystem = {
  hasProcessGroups: false,
  findPowerShell() {
    const folders = (process.env.PATH ?? '').split(delimiter);
    return folders.some((folder) => existsSync(join(folder, 'pwsh.exe'))) ? 'pwsh' : 'powershell';
  },
  async endProcessTree(pid, isForced) {
    // A console program cannot be asked to stop, so the first call ends it. Its id may be reused after that.
    if (!isForced) await runHidden('taskkill', ['/PID', String(pid), '/T', '/F']).catch(() => {});
  },
  async restrictToOwner(folder) {
    await runHidden('icacls', [folder, ...OWNER_ONLY]);
  },
  getGuardCommand: (folder) => [process.execPath, ['-e', NODE_GUARD, folder]],
};

export const getOperatingSystem = (): OperatingSystem => (process.platform === 'win32' ? WINDOWS : POSIX);
