// What a process costs, from /proc. Linux only.
import { readFileSync } from 'node:fs';

const TICK_MS = 10;

/** The CPU time of the process itself, and of the children that it has reaped. */
export function ownCpuMs(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
  return stat.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * TICK_MS, 0);
}

/**
 * The CPU time of a process and its descendants, such as Postgres and NATS. Other load on the machine hardly
 * affects it.
 */
export function processTreeCpuMs(pid: number): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  try {
    return children.reduce((sum, child) => sum + processTreeCpuMs(Number(child)), ownCpuMs(pid));
  } catch {
    // A child has just ended, and its time has moved to its parent.
    return processTreeCpuMs(pid);
  }
}

function readMegabytes(pid: number, field: string): number {
  const [, kibibytes] = new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))!;
  return Math.round((Number(kibibytes) * 1024) / 1e6);
}

export const residentMegabytes = (pid: number) => readMegabytes(pid, 'VmRSS');
export const peakResidentMegabytes = (pid: number) => readMegabytes(pid, 'VmHWM');
