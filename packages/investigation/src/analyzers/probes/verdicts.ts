// What a failing probe amounts to.
import { conditionOf, KUBECTL } from '@dod/cluster';
import { listenersIn, reasonForUnreadiness, standingError } from '@dod/logs';
import { MINUTE, SECOND } from '@dod/runtime';
import { quoteLine } from '../../analyzer.ts';
import type { Explanation } from '../../containers.ts';
import { elapsed, isOverdue, uptimeOf } from '../../signs/health.ts';
import { loopbackListener, portNumber } from '../../signs/ports.ts';
import {
  DEFAULT_GRACE_SECONDS,
  EVENT_LAG_MS,
  endedAtFirstChance,
  isBeingKilled,
  type ProbeKill,
  type ProbeKind,
  patienceSeconds,
} from '../../signs/probing.ts';
import * as words from '../../words/probes.ts';
import { container, type Text } from '../../words/text.ts';
import { type Defect, defectOf, type ProbeCase, REFUSED, UNDERSTOOD } from './defects.ts';

/** Few programs are serving this soon after they start. */
const HASTY_SECONDS = 5;
const BRIEF_SECONDS = 30;
const WARM_UP_MS = 10 * SECOND;
/** A program that has repeated one complaint for this long is not merely starting. */
const STUCK_MS = 45 * SECOND;
const LEAST_FAILURES = 3;
export const LATELY_MS = 5 * MINUTE;
/** Waiting does not cure these. */
const LASTING =
  /statuscode: 40[1345]|executable file not found|sh: .{1,80}: (?:command )?not found|does not implement the grpc health|unknown service/;

const TIMED_OUT = /timed out|deadline exceeded/;
const COMMAND_TIMED_OUT = /command .{0,200}timed out/;

/** On a busy node a probe also times out now and then, which says less than a failure that will last. */
const failureOf = ({ failures }: ProbeCase): string | undefined =>
  (
    failures.findLast(({ message }) => LASTING.test(message) && TIMED_OUT.test(failures.at(-1)?.message ?? '')) ??
    failures.at(-1)
  )?.message;

const subject = ({ spec }: ProbeCase): Text => container(spec.name, spec.role);

const causeOf = (kind: ProbeKind, what: string): string =>
  kind === 'startup' ? 'startup-probe-failing' : `${kind}-${what}`;

function misdirected(failing: ProbeCase, defect: Defect): Explanation {
  const { kind, probe, spec } = failing;
  return {
    cause: causeOf(kind, defect.is),
    confidence: defect.confidence,
    rootCause: words.misdirected(subject(failing), kind, probe, portNumber(probe.port, spec), defect),
    evidence: defect.evidence,
    advice: [{ action: words.redirect(kind, defect) }],
  };
}

/** The kubelet probes the pod's address, where a server on the loopback interface does not answer. */
const outOfReach = ({ spec, probe, failures, logs }: ProbeCase): ReturnType<typeof loopbackListener> =>
  REFUSED.test(failures.at(-1)?.message ?? '') ? loopbackListener(spec, logs, portNumber(probe.port, spec)) : undefined;

/** The probe is sound, and the program does not pass it. Whatever explains the program's trouble outranks this. */
function reallyFailing(failing: ProbeCase, confidence: number): Explanation {
  const { pod, spec, kind, probe, logs } = failing;
  const loopback = outOfReach(failing);
  if (loopback) {
    return {
      cause: causeOf(kind, 'failing'),
      confidence: 0.9,
      rootCause: words.onLoopback(subject(failing), kind, loopback.address),
      evidence: loopback.evidence,
      advice: [{ action: words.LISTEN_EVERYWHERE }],
    };
  }
  const [log] = logs;
  const line = log && reasonForUnreadiness(log);
  return {
    cause: causeOf(kind, 'failing'),
    confidence,
    rootCause: words.failing(subject(failing), kind, probe, failureOf(failing), line?.message),
    evidence: quoteLine(log, line),
    advice: [{ action: words.findWhy(kind), kubectl: KUBECTL.log({ pod, container: spec.name, previous: false }) }],
  };
}

/** How sure it is that the liveness probe gives up before the program has finished starting. */
function hastiness(failing: ProbeCase): number | undefined {
  const { pod, spec, status, probe, logs } = failing;
  const grace = pod.spec?.gracePeriodSeconds ?? DEFAULT_GRACE_SECONDS;
  const said = failureOf(failing) ?? '';
  if (spec.probes?.startup || LASTING.test(said) || outOfReach(failing)) return undefined;
  const patience = patienceSeconds(probe);
  if (COMMAND_TIMED_OUT.test(said) && probe.timeoutSeconds <= HASTY_SECONDS) return 0.75;
  // With the events gone, the log tells whether it got as far as serving, unless a grace period gave it the time.
  const hadStarted = grace <= HASTY_SECONDS && logs.some((log) => listenersIn(log).length > 0);
  if (!said && hadStarted && patience > 1) return undefined;
  const isAnswered = probe.protocol === 'exec' || UNDERSTOOD.test(said);
  if (isAnswered)
    return (spec.probes?.readiness?.delaySeconds ?? 0) > patience + probe.periodSeconds ? 0.75 : undefined;
  if (endedAtFirstChance(probe, status, grace) === false && (patience > 1 || REFUSED.test(said))) return undefined;
  if (patience <= HASTY_SECONDS) return 0.85;
  // A program that is stuck on an error would not be saved by more time.
  if (logs.some(standingError)) return undefined;
  return patience <= BRIEF_SECONDS && REFUSED.test(said) ? 0.8 : 0.65;
}

export function killed(failing: ProbeCase, { event }: ProbeKill): Explanation {
  const { kind, probe, failures } = failing;
  const defect = defectOf(failing);
  const haste = kind === 'liveness' ? hastiness(failing) : undefined;
  // A program that says where it serves has started, unless the probe left it no time at all.
  const isAnnounced = defect?.is === 'port' && defect.evidence.length > 0 && patienceSeconds(probe) > 1;
  if (defect && (isAnnounced || defect.confidence > (haste ?? 0))) return misdirected(failing, defect);
  if (!haste) return reallyFailing(failing, event ? 0.75 : 0.6);
  return {
    cause: 'liveness-timing',
    confidence: haste,
    rootCause: words.hasty(subject(failing), probe, failures.at(-1)?.message),
    evidence: [],
    advice: [{ action: words.ALLOW_TIME }],
  };
}

/** A container that runs and is not ready may be merely starting, unless its probe could never pass. */
export function unready(failing: ProbeCase): Explanation | undefined {
  const { scene, pod, status, kind, probe, failures, logs } = failing;
  const uptime = uptimeOf(status, scene.now) ?? Number.POSITIVE_INFINITY;
  const hasHadItsChances = uptime > patienceSeconds(probe) * SECOND + WARM_UP_MS;
  const defect = defectOf(failing);
  if (defect && (hasHadItsChances || (failures.length > 0 && defect.confidence >= 0.9))) {
    return misdirected(failing, defect);
  }
  const said = failureOf(failing) ?? '';
  if (LASTING.test(said)) return reallyFailing(failing, 0.8);
  if (kind === 'startup') return undefined;

  const count = failures.reduce((sum, one) => sum + (one.count ?? 1), 0);
  const keepsSayingNo = (probe.protocol === 'exec' || UNDERSTOOD.test(said)) && count >= LEAST_FAILURES;
  const unreadyFor = elapsed(conditionOf(pod, 'Ready')?.since, scene.now) ?? uptime;
  const wasReady = failures.length > 0 && uptime - unreadyFor > SECOND;
  const isStuck = uptime > STUCK_MS && logs[0] && reasonForUnreadiness(logs[0])?.isRefrain;
  const isFault =
    wasReady || ((keepsSayingNo || isStuck || outOfReach(failing)) && hasHadItsChances) || isOverdue(pod, scene.now);
  return isFault ? reallyFailing(failing, failures.length > 0 ? 0.7 : 0.5) : undefined;
}

/** A probe can kill a container that is Ready all the while, and one that has outlived its kills is well again. */
export function isStillKilling({ scene, status, probe, failures }: ProbeCase, { event }: ProbeKill): boolean {
  const uptime = uptimeOf(status, scene.now) ?? 0;
  if (!event || (elapsed(event.lastSeen, scene.now) ?? 0) > EVENT_LAG_MS) return false;
  const sinceFailure = elapsed(failures.at(-1)?.lastSeen, scene.now) ?? uptime;
  const failsAgain = sinceFailure < Math.min(uptime, 2 * probe.periodSeconds * SECOND);
  const gotLucky = patienceSeconds(probe) <= HASTY_SECONDS && (status.restarts ?? 0) > 1 && uptime < LATELY_MS;
  return isBeingKilled(status, event) || failsAgain || gotLucky;
}
