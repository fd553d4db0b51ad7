import { KUBECTL } from '@dod/cluster';
import { classify, fatalLine } from '@dod/logs';
import { type Analyzer, quote, quoteLine } from '../../analyzer.ts';
import {
  type ContainerCase,
  type Explanation,
  eachFailingContainer,
  knowsContainers,
  lineFrom,
  partingLine,
} from '../../containers.ts';
import { blamedChanges, blameWorkload } from '../../remedies.ts';
import { probeKill, SIGKILL, SIGTERM } from '../../signs/probing.ts';
import { isBatch } from '../../stages/patients.ts';
import * as words from '../../words/crash-loop.ts';

const SIGNALS: Record<number, string> = { [SIGKILL]: 'SIGKILL', [SIGTERM]: 'SIGTERM' };

function describe(failing: ContainerCase, isBlamed: boolean): Explanation {
  const { pod, status, who, exit, waiting } = failing;
  const last = partingLine(failing);
  // An error in the log of a process that was killed is not what ended it, unless its last words say that it is giving up.
  const signal = last?.level === 'fatal' ? undefined : SIGNALS[exit?.code ?? 0];
  const fatal = signal ? undefined : lineFrom(failing, fatalLine);
  const line = fatal ?? last;
  const evidence = [...quoteLine(line?.from, line), ...quote(pod, waiting?.reason ?? exit?.reason)];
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
  // What explains an error of a client, such as a wrong address or a full disk, is the deeper cause.
  const sureness = fatal && classify([fatal]) ? 0.7 : fatal ? 0.9 : isBlamed ? 0.85 : line ? 0.75 : 0.7;
  return {
    cause,
    confidence: sureness,
    rootCause: words.crashes(who, exit?.code, line?.message, fatal !== undefined),
    evidence,
    advice: [{ action: words.READ_LOG, kubectl }],
  };
}

function explain(failing: ContainerCase): Explanation | undefined {
  const { scene, suspect, pod, symptom, exit } = failing;
  if (symptom !== 'exit' || exit?.reason === 'OOMKilled' || isBatch(suspect)) return undefined;
  // What a probe ended says nothing by its exit code, or its last words.
  if (probeKill(failing, pod.spec?.gracePeriodSeconds)) return undefined;
  return blameWorkload(describe(failing, blamedChanges(suspect).length > 0), suspect, scene);
}

/** The program ran, and ended when it should not have. */
export const crashLoop: Analyzer = {
  analyze: eachFailingContainer(explain),
  rulesOut: { what: words.RULED_OUT, when: knowsContainers },
};
