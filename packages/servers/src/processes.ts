import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

export const execFileAsync = promisify(execFile);

async function readStartTime(pid: number): Promise<string | undefined> {
  if (process.platform !== 'linux') {
    const { stdout } = await execFileAsync('ps', ['-o', 'lstart=', '-p', String(pid)], {
      env: { LC_ALL: 'C', TZ: 'UTC' },
    });
    return stdout.trim();
  }
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  // In a container that reaps no orphans, a process that has ended stays listed, as a zombie.
  return fields[0] === 'Z' ? undefined : fields[19];
}

/** Identifies a running process by its id and start time, because ids are reused. */
export async function getProcessIdentity(pid: number): Promise<string | undefined> {
  const started = await readStartTime(pid).catch(() => undefined);
  return started && `${pid} ${started}`;
}

/** Returns the identities of a process's children, on systems that list them. */
export async function listChildProcessIdentities(pid: number): Promise<string[]> {
  const list = await readFile(`/proc/${pid}/task/${pid}/children`, 'utf8').catch(() => '');
  const children = await Promise.all((list.match(/\d+/g) ?? []).map(Number).map(getProcessIdentity));
  return children.filter((child) => child !== undefined);
}

/** Signals the process with that identity, if it is still running. */
export async function signalProcess(identity: string, name: NodeJS.Signals): Promise<void> {
  const pid = await findRunningPid(identity);
  try {
    if (pid) process.kill(pid, name);
  } catch (error) {
    if (await findRunningPid(identity)) throw error;
  }
}

/** Returns the id of the process with that identity, if it is still running. */
export async function findRunningPid(identity: string): Promise<number | undefined> {
  const pid = Number.parseInt(identity, 10);
  return (await getProcessIdentity(pid)) === identity ? pid : undefined;
}
