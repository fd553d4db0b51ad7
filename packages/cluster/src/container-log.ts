import { stripVTControlCharacters } from 'node:util';
import type { Redact } from '@dod/observations';
import type { LogRequest } from './cluster-source.ts';
import type { ContainerLog } from './model/object.ts';

/** What the kubelet sends, with a 200, in place of a log that has been rotated away. */
const LOG_ROTATED_AWAY = /^(?:unable to retrieve container logs for|failed to try resolving symlinks in path) /;

/** What `kubectl logs --timestamps` puts before each line. */
const KUBELET_TIME = /^(\d{4}-\d\d-\d\dT[\d:]{8})\.\d{9}(?:Z|[+-][\d:]{5})(?: |$)/;

/** Keeps only the first timestamp of each second. One on every line would hide a secret that spans lines from the redactor. */
export function dropRepeatedTimestamps(output: string): string {
  if (!KUBELET_TIME.test(output)) return output;
  let kept = '';
  const thin = (line: string): string => {
    const [stamp = '', second = kept] = KUBELET_TIME.exec(line) ?? [];
    const rest = line.slice(stamp.length);
    if (second === kept || (kept && /^\s|^$/.test(rest))) return rest;
    kept = second;
    return line;
  };
  return output.split('\n').map(thin).join('\n');
}

function splitTimestamps(stamped: string[]): Pick<ContainerLog, 'lines' | 'times'> {
  const [lines, times]: [string[], number[]] = [[], []];
  let time = Number.NaN;
  for (const line of stamped) {
    const [stamp = ''] = KUBELET_TIME.exec(line) ?? [];
    if (stamp) time = Date.parse(stamp.trim());
    if (line.slice(stamp.length).trim() === '') continue;
    lines.push(line.slice(stamp.length));
    times.push(time);
  }
  return Number.isNaN(time) ? { lines } : { lines, times };
}

/** Redacts a container's output and splits it into lines. Returns null if the log was rotated away. */
export function toContainerLog(
  { pod, container, previous }: LogRequest,
  output: string,
  redact: Redact,
): ContainerLog | null {
  if (LOG_ROTATED_AWAY.test(output)) return null;
  // Colours go first: one in the middle of a secret would hide it from the redactor.
  const text = redact(stripVTControlCharacters(dropRepeatedTimestamps(output)));
  return {
    ...splitTimestamps(text.split(/\r?\n/)),
    observation: { source: `logs/${pod.name}/${container}${previous ? '/previous' : ''}`, text: () => text },
  };
}
