import { KUBECTL, type Observed } from '@dod/cluster';
import { MINUTE } from '@dod/runtime';
import { type Analyzer, quote } from '../analyzer.ts';
import { type ContainerCase, type Explanation, eachFailingContainer, knowsContainers } from '../containers.ts';
import { fatalLine, lastLine } from '../logs/fatal-line.ts';
import type { LogLine } from '../logs/line.ts';
import { blamedChanges, withRollback } from '../remedies.ts';
import { elapsed } from '../signs/health.ts';
import * as words from '../words/crash-loop.ts';

const SIGNALS: Record<number, string> = { 137: 'SIGKILL', 143: 'SIGTERM' };
/** The kubelet holds back repeated events for minutes at a time. */
const EVENT_LAG_MS = 10 * MINUTE;

/** The kubelet ended it, so its exit code and its last words say nothing of why. */
function wasKilledByKubelet({ events, exit }: ContainerCase): boolean {
  return events.some(
    ({ reason, message, lastSeen }) =>
      (reason === 'FailedPostStartHook' || /failed (?:liveness|startup) probe/.test(message)) &&
      (elapsed(lastSeen, exit?.startedAt) ?? 0) < EVENT_LAG_MS,
  );
}

function lineFrom(
  { pod, logs, exit }: ContainerCase,
  pick: typeof fatalLine,
): (LogLine & { from: Observed }) | undefined {
  const outputs = [...logs, { observation: pod.observation, lines: exit?.message?.trim().split('\n') ?? [] }];
  return outputs.flatMap((from) => {
    const line = pick(from);
    return line ? [{ ...line, from }] : [];
  })[0];
}

function describe(failing: ContainerCase, isBlamed: boolean): Explanation {
  const { pod, status, who, exit, waiting } = failing;
  const signal = SIGNALS[exit?.code ?? 0];
  // An error in the log of a process that was killed from outside is not what ended it.
  const fatal = signal ? undefined : lineFrom(failing, fatalLine);
  const line = fatal ?? lineFrom(failing, lastLine);
  const evidence = [...quote(line?.from, line?.raw), ...quote(pod, waiting?.reason ?? exit?.reason)];
  const kubectl = KUBECTL.log({ pod, container: status.name, previous: status.state?.is === 'running' });

  if (exit?.code === 0) {
    const rootCause = words.exitsCleanly(who, line?.message);
    return {
      cause: 'exits-immediately',
      confidence: 0.9,
      rootCause,
      evidence,
      advice: [{ action: words.KEEP_RUNNING, kubectl }],
    };
  }
  const cause = 'app-error';
  if (signal) {
    const advice = [{ action: words.FIND_SENDER, kubectl }];
    return { cause, confidence: 0.5, rootCause: words.killed(who, signal, exit?.code), evidence, advice };
  }
  return {
    cause,
    confidence: fatal ? 0.9 : isBlamed ? 0.85 : line ? 0.75 : 0.7,
    rootCause: words.crashes(who, exit?.code, line?.message, fatal !== undefined),
    evidence,
    advice: [{ action: words.READ_LOG, kubectl }],
  };
}

function explain(failing: ContainerCase): Explanation | undefined {
  const { scene, suspect, symptom, exit } = failing;
  if (symptom !== 'exit' || exit?.reason === 'OOMKilled' || wasKilledByKubelet(failing)) return undefined;
  const changes = blamedChanges(suspect);
  return withRollback(describe(failing, changes.length > 0), suspect, changes, scene.now);
}

/** The program ran, and ended when it should not have. */
export const crashLoop: Analyzer = {
  analyze: eachFailingContainer(explain),
  rulesOut: { what: words.RULED_OUT, when: knowsContainers },
};
