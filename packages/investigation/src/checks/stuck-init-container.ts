// An init container that neither fails nor finishes, and so keeps its pod from starting.
import { type ContainerLog, findContainer, type Pod } from '@dod/cluster';
import { groupByTemplate, type LogLine, summarizeLastEntry } from '@dod/logs';
import { SECOND_MS } from '@dod/runtime';
import type { ClusterSnapshot, Workload } from '../types/index.ts';
import { elapsedMs } from './pod-health.ts';

export interface StuckInitContainer {
  pod: Pod;
  container: string;
  command: string | null | undefined;
  ms: number;
  log: ContainerLog | undefined;
  line: LogLine | undefined;
  /** It waits for something, as opposed to doing long work. */
  isIdle: boolean;
}

/** After this long, objects that were applied together with the pod should all exist. */
const MIN_WAIT_MS = 15 * SECOND_MS;
const REPEATS = 3;
const WAITING = /\bwait|retry|not (?:yet )?(?:ready|up|available|reachable)|unavailable|等待|重试/i;
const IDLING = /\b(?:until|while)\b.{1,500}\bsleep\b|\bsleep (?:inf|\d{4})|\btail -f\b/s;

const keepsWaiting = (log: ContainerLog): boolean =>
  groupByTemplate(log).some(({ pattern, count }) => count >= REPEATS && WAITING.test(pattern));

export function findStuckInitContainer(
  { unhealthy }: Workload,
  snapshot: ClusterSnapshot,
): StuckInitContainer | undefined {
  const waits = unhealthy.flatMap((pod) =>
    (pod.statuses ?? []).flatMap(({ name, state }): StuckInitContainer[] => {
      const spec = findContainer(pod.spec, name);
      const ms = (state?.is === 'running' && elapsedMs(state.since, snapshot.now)) || 0;
      if (spec?.role !== 'init' || pod.deleting || ms < MIN_WAIT_MS) return [];
      const [log] = snapshot.containerLogs(pod, name);
      const { command } = spec;
      const isIdle = IDLING.test(command ?? '') || (log !== undefined && keepsWaiting(log));
      return [{ pod, container: name, command, ms, log, line: log && summarizeLastEntry(log), isIdle }];
    }),
  );
  return waits.find(({ log }) => log) ?? waits[0];
}
