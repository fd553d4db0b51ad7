// An init container that neither fails nor finishes, and so keeps its pod from starting.
import { containerNamed, type Log, type Pod } from '@dod/cluster';
import { type LogLine, lastLine, templatesOf } from '@dod/logs';
import { SECOND } from '@dod/runtime';
import type { Scene } from '../analyzer.ts';
import type { Patient } from '../stages/patients.ts';
import { elapsed } from './health.ts';

export interface InitWait {
  pod: Pod;
  container: string;
  command: string | null | undefined;
  ms: number;
  log: Log | undefined;
  line: LogLine | undefined;
  /** It waits for something, as opposed to doing long work. */
  isIdle: boolean;
}

/** Objects that are applied together all exist by now. */
const LEAST_MS = 15 * SECOND;
const REPEATS = 3;
const WAITING = /\bwait|retry|not (?:yet )?(?:ready|up|available|reachable)|unavailable|等待|重试/i;
const IDLING = /\b(?:until|while)\b.{1,500}\bsleep\b|\bsleep (?:inf|\d{4})|\btail -f\b/s;

const keepsWaiting = (log: Log): boolean =>
  templatesOf(log).some(({ pattern, count }) => count >= REPEATS && WAITING.test(pattern));

export function initWaitOf({ ailing }: Patient, scene: Scene): InitWait | undefined {
  const waits = ailing.flatMap((pod) =>
    (pod.statuses ?? []).flatMap(({ name, state }): InitWait[] => {
      const spec = containerNamed(pod.spec, name);
      const ms = (state?.is === 'running' && elapsed(state.since, scene.now)) || 0;
      if (spec?.role !== 'init' || pod.deleting || ms < LEAST_MS) return [];
      const [log] = scene.logsOf(pod, name);
      const { command } = spec;
      const isIdle = IDLING.test(command ?? '') || (log !== undefined && keepsWaiting(log));
      return [{ pod, container: name, command, ms, log, line: log && lastLine(log), isIdle }];
    }),
  );
  return waits.find(({ log }) => log) ?? waits[0];
}
