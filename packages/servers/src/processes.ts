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

/** Names a running process by its id and the time it started, since the id alone is given out again. */
export async function getProcessIdentity(pid: number): Promise<string | undefined> {
  const started = await readStartTime(pid).catch(() => undefined);
  return started && `${pid} ${started}`;
}

/** Names the children of a process, on a system that lists them. */
export async function listChildProcesses(pid: number): Promise<string[]> {
  const list = await readFile(`/proc/${pid}/task/${pid}/children`, 'utf8').catch(() => '');
  const children = await Promise.all((list.match(/\d+/g) ?? []).map(Number).map(getProcessIdentity));
  return children.filter((child) => child !== undefined);
}

/** Signals the process that `identify` named, if it still runs. */
export async function signalProcess(identity: string, name: NodeJS.Signals): Promise<void> {
  const pid = await findRunningPid(identity);
  try {
    if (pid) process.kill(pid, name);
  } catch (error) {
    if (await findRunningPid(identity)) throw error;
  }
}

/** The id of the process that `identify` named, if it still runs. */
export async function findRunningPid(identity: string): Promise<number | undefined> {
  const pid = Number.parseInt(identity, 10);
  return (await getProcessIdentity(pid)) === identity ? pid : undefined;
}
