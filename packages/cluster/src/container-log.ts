import { stripVTControlCharacters } from 'node:util';
import type { Redact } from '@dod/observations';
import type { ContainerLog } from './model/object.ts';
import type { LogRequest } from './source.ts';

/** What the kubelet sends, with a 200, in place of a log that has been rotated away. */
const LOG_ROTATED_AWAY = /^(?:unable to retrieve container logs for|failed to try resolving symlinks in path) /;

/** Redacts a container's output and splits it into lines. Returns null if the log was rotated away. */
export function toContainerLog(
  { pod, container, previous }: LogRequest,
  output: string,
  redact: Redact,
): ContainerLog | null {
  if (LOG_ROTATED_AWAY.test(output)) return null;
  // Colours go first: one in the middle of a secret would hide it from the redactor.
  const text = redact(stripVTControlCharacters(output));
  return {
    lines: text.split(/\r?\n/).filter((line) => line.trim() !== ''),
    observation: { source: `logs/${pod.name}/${container}${previous ? '/previous' : ''}`, text: () => text },
  };
}
