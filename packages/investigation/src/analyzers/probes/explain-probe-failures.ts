// Explains a failing probe: it is misconfigured, it gives up too early, or the program really fails it.

import { findCondition, KUBECTL_COMMAND_BUILDERS } from '@dod/cluster';
import { findListeningPorts, findNotReadyReason, findRecurringError } from '@dod/logs';
import { MINUTE_MS, SECOND_MS, type Text } from '@dod/runtime';
import { isCertaintyAtLeast } from '../../causes/certainty.ts';
import { quoteLogLine } from '../../checks/evidence-quotes.ts';
import { findLoopbackListener, resolveContainerPort } from '../../checks/listening-ports.ts';
import { elapsedMs, getUptimeMs, isPodUnreadyTooLong } from '../../checks/pod-health.ts';
import {
  DEFAULT_TERMINATION_GRACE_SECONDS,
  endedAtProbeDeadline,
  isBeingKilled,
  KUBELET_EVENT_LAG_MS,
  type ProbeKill,
  type ProbeKind,
  secondsUntilProbeFails,
} from '../../checks/probe-failures.ts';
import {
  CONNECTION_REFUSED_PATTERN,
  type FailingProbe,
  findProbeMisconfiguration,
  PROBE_UNDERSTOOD_PATTERN,
  type ProbeMisconfiguration,
} from '../../checks/probe-misconfiguration.ts';
import { formatContainerName } from '../../messages/format.ts';
import * as messages from '../../messages/probes.ts';
import type { Cause, Certainty, HypothesisWithoutResource } from '../../types/index.ts';

/** Few programs are serving this soon after they start. */
const TOO_SOON_SECONDS = 5;
const BRIEF_SECONDS = 30;
const WARM_UP_MS = 10 * SECOND_MS;
/** A program that has repeated one error for this long is not merely starting. */
const STUCK_MS = 45 * SECOND_MS;
const MIN_FAILURES = 3;
export const RECENT_START_WINDOW_MS = 5 * MINUTE_MS;
/** Probe failures that will not go away with time. */
const PERMANENT_FAILURE =
  /statuscode: 40[1345]|executable file not found|sh: .{1,80}: (?:command )?not found|does not implement the grpc health|unknown service/;

const TIMED_OUT = /timed out|deadline exceeded/;
const COMMAND_TIMED_OUT = /command .{0,200}timed out/;

/** On a busy node a probe also times out now and then, which says less than a failure that will last. */
const getFailureMessage = ({ failures }: FailingProbe): string | undefined =>
  (
    failures.findLast(
      ({ message }) => PERMANENT_FAILURE.test(message) && TIMED_OUT.test(failures.at(-1)?.message ?? ''),
    ) ?? failures.at(-1)
  )?.message;

const subject = ({ spec }: FailingProbe): Text => formatContainerName(spec.name, spec.role);

const getProbeCause = (kind: ProbeKind, what: 'port' | 'protocol' | 'failing'): Cause =>
  kind === 'startup' ? 'startup-probe-failing' : `${kind}-${what}`;

function explainDefect(failing: FailingProbe, defect: ProbeMisconfiguration): HypothesisWithoutResource {
  const { kind, probe, spec } = failing;
  return {
    cause: getProbeCause(
      kind,
      defect.is === 'redirect' ? (defect.changesProtocol ? 'protocol' : 'failing') : defect.is,
    ),
    certainty: defect.certainty,
    rootCause: messages.probeMisconfiguredMessage(
      subject(failing),
      kind,
      probe,
      resolveContainerPort(probe.port, spec),
      defect,
    ),
    evidence: defect.evidence,
    advice: [{ action: messages.adviseCorrectProbe(kind, defect) }],
  };
}

/** The kubelet probes the pod's address, where a server on the loopback interface does not answer. */
const findLoopbackBinding = ({ spec, probe, failures, logs }: FailingProbe): ReturnType<typeof findLoopbackListener> =>
  CONNECTION_REFUSED_PATTERN.test(failures.at(-1)?.message ?? '')
    ? findLoopbackListener(spec, logs, resolveContainerPort(probe.port, spec))
    : undefined;

/** The probe is sound, and the program does not pass it. Whatever explains the program's failure outranks this. */
function explainFailingApp(failing: FailingProbe, certainty: Certainty): HypothesisWithoutResource {
  const { pod, spec, kind, probe, logs } = failing;
  const loopback = findLoopbackBinding(failing);
  if (loopback) {
    return {
      cause: getProbeCause(kind, 'failing'),
      certainty: 'confirmed',
      rootCause: messages.probeHitsLoopbackMessage(subject(failing), kind, loopback.address),
      evidence: loopback.evidence,
      advice: [{ action: messages.LISTEN_ON_ALL_ADDRESSES_ADVICE }],
    };
  }
  const [log] = logs;
  const line = log && findNotReadyReason(log);
  return {
    cause: getProbeCause(kind, 'failing'),
    certainty,
    rootCause: messages.probeFailingMessage(subject(failing), kind, probe, getFailureMessage(failing), line?.message),
    evidence: quoteLogLine(log, line),
    advice: [
      {
        action: messages.adviseCheckProbe(kind),
        kubectl: KUBECTL_COMMAND_BUILDERS.log({ pod, container: spec.name, previous: false }),
      },
    ],
  };
}

/** How sure it is that the liveness probe gives up before the program has finished starting. */
function scoreTooEarly(failing: FailingProbe): Certainty | undefined {
  const { pod, spec, status, probe, logs } = failing;
  const grace = pod.spec?.gracePeriodSeconds ?? DEFAULT_TERMINATION_GRACE_SECONDS;
  const reported = getFailureMessage(failing) ?? '';
  if (spec.probes?.startup || PERMANENT_FAILURE.test(reported) || findLoopbackBinding(failing)) return undefined;
  const allowedSeconds = secondsUntilProbeFails(probe);
  if (COMMAND_TIMED_OUT.test(reported) && probe.timeoutSeconds <= TOO_SOON_SECONDS) return 'likely';
  // With the events gone, the log tells whether it got as far as serving, unless a grace period gave it the time.
  const hadStarted = grace <= TOO_SOON_SECONDS && logs.some((log) => findListeningPorts(log).length > 0);
  if (!reported && hadStarted && allowedSeconds > 1) return undefined;
  const isAnswered = probe.protocol === 'exec' || PROBE_UNDERSTOOD_PATTERN.test(reported);
  if (isAnswered)
    return (spec.probes?.readiness?.delaySeconds ?? 0) > allowedSeconds + probe.periodSeconds ? 'likely' : undefined;
  if (
    endedAtProbeDeadline(probe, status, grace) === false &&
    (allowedSeconds > 1 || CONNECTION_REFUSED_PATTERN.test(reported))
  )
    return undefined;
  if (allowedSeconds <= TOO_SOON_SECONDS) return 'strong';
  // A program that is stuck on an error, or has waited for one thing for long, would not be saved by more time.
  if (logs.some(findRecurringError)) return undefined;
  if (allowedSeconds > BRIEF_SECONDS && logs.some((log) => findNotReadyReason(log)?.isRecurring)) return undefined;
  return allowedSeconds <= BRIEF_SECONDS && CONNECTION_REFUSED_PATTERN.test(reported) ? 'strong' : 'possible';
}

export function explainProbeKill(failing: FailingProbe, { event }: ProbeKill): HypothesisWithoutResource {
  const { kind, probe, failures } = failing;
  const defect = findProbeMisconfiguration(failing);
  const tooEarly = kind === 'liveness' ? scoreTooEarly(failing) : undefined;
  // A program that says where it serves has started, unless the probe left it no time at all.
  const isAnnounced = defect?.is === 'port' && defect.evidence.length > 0 && secondsUntilProbeFails(probe) > 1;
  if (defect && (isAnnounced || !tooEarly || !isCertaintyAtLeast(tooEarly, defect.certainty)))
    return explainDefect(failing, defect);
  if (!tooEarly) return explainFailingApp(failing, event ? 'likely' : 'possible');
  return {
    cause: 'liveness-timing',
    certainty: tooEarly,
    rootCause: messages.livenessTooEarlyMessage(subject(failing), probe, failures.at(-1)?.message),
    evidence: [],
    advice: [{ action: messages.RELAX_LIVENESS_PROBE_ADVICE }],
  };
}

/** A container that runs and is not ready may be merely starting, unless its probe could never pass. */
export function explainUnreadyContainer(failing: FailingProbe): HypothesisWithoutResource | undefined {
  const { snapshot, pod, status, kind, probe, failures, logs } = failing;
  const uptime = getUptimeMs(status, snapshot.now) ?? Infinity;
  const hasHadTime = uptime > secondsUntilProbeFails(probe) * SECOND_MS + WARM_UP_MS;
  const defect = findProbeMisconfiguration(failing);
  if (defect && (hasHadTime || (failures.length > 0 && defect.certainty === 'confirmed'))) {
    return explainDefect(failing, defect);
  }
  const reported = getFailureMessage(failing) ?? '';
  if (PERMANENT_FAILURE.test(reported)) return explainFailingApp(failing, 'strong');
  if (kind === 'startup') return undefined;

  const count = failures.reduce((sum, one) => sum + (one.count ?? 1), 0);
  const keepsSayingNo = (probe.protocol === 'exec' || PROBE_UNDERSTOOD_PATTERN.test(reported)) && count >= MIN_FAILURES;
  const unreadyFor = elapsedMs(findCondition(pod, 'Ready')?.since, snapshot.now) ?? uptime;
  const wasReady = failures.length > 0 && uptime - unreadyFor > SECOND_MS;
  const isStuck = uptime > STUCK_MS && logs[0] && findNotReadyReason(logs[0])?.isRecurring;
  const isFault =
    wasReady ||
    ((keepsSayingNo || isStuck || findLoopbackBinding(failing)) && hasHadTime) ||
    isPodUnreadyTooLong(pod, snapshot.now);
  return isFault ? explainFailingApp(failing, failures.length > 0 ? 'likely' : 'possible') : undefined;
}

/** A probe can kill a container that is Ready all the while, and one that has outlived its kills is well again. */
export function isProbeStillKilling(
  { snapshot, status, probe, failures }: FailingProbe,
  { event }: ProbeKill,
): boolean {
  const uptime = getUptimeMs(status, snapshot.now) ?? 0;
  if (!event || (elapsedMs(event.lastSeen, snapshot.now) ?? 0) > KUBELET_EVENT_LAG_MS) return false;
  const sinceFailure = elapsedMs(failures.at(-1)?.lastSeen, snapshot.now) ?? uptime;
  const failsAgain = sinceFailure < Math.min(uptime, 2 * probe.periodSeconds * SECOND_MS);
  const gotLucky =
    secondsUntilProbeFails(probe) <= TOO_SOON_SECONDS && (status.restarts ?? 0) > 1 && uptime < RECENT_START_WINDOW_MS;
  return isBeingKilled(status, event) || failsAgain || gotLucky;
}
