// What the kubelet's probes have been doing to a container.
import type { ClusterEvent, Container, ContainerLog, ContainerStatus, Probe } from '@dod/cluster';
import { findFatalLine } from '@dod/logs';
import { MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { elapsedMs, getContainerRunStartTime, getLastExit, getRunDurationMs } from './pod-health.ts';

export type ProbeKind = 'liveness' | 'readiness' | 'startup';

export interface ProbedContainer {
  status: ContainerStatus;
  spec: Container | undefined;
  /** Oldest first. */
  events: ClusterEvent[];
  logs: ContainerLog[];
}

export interface ProbeKill {
  kind: 'liveness' | 'startup';
  /** Undefined when the events are gone, and the kill is inferred from when and how the run ended. */
  event: ClusterEvent | undefined;
}

export const DEFAULT_TERMINATION_GRACE_SECONDS = 30;
/** The kubelet holds back repeated events for minutes at a time. */
export const KUBELET_EVENT_LAG_MS = 10 * MINUTE_MS;
/** Times are given to the second, and a process takes a moment to end. */
const SLACK_MS = 5 * SECOND_MS;
export const SIGKILL_EXIT_CODE = 137;
export const SIGTERM_EXIT_CODE = 143;
/** Exit codes after a kill: SIGKILL, SIGTERM, a clean exit from a handler, or 2 from a Go program that is PID 1. */
const TERMINATION_EXIT_CODES = new Set([SIGKILL_EXIT_CODE, SIGTERM_EXIT_CODE, 0, 2]);

/** How long after the start a probe that never passes may first give up. */
export const secondsUntilProbeFails = ({ delaySeconds, periodSeconds, failureThreshold }: Probe): number =>
  delaySeconds + periodSeconds * (failureThreshold - 1);

/** The failures of one probe, since the container's last run but one. */
export function listProbeFailureEvents(kind: ProbeKind, { events, status }: ProbedContainer): ClusterEvent[] {
  const from = getContainerRunStartTime(status);
  return events.filter(
    ({ message, lastSeen }) =>
      /^(\w+) probe (?:failed|errored)/.exec(message)?.[1]?.toLowerCase() === kind &&
      (elapsedMs(lastSeen, from) ?? 0) < KUBELET_EVENT_LAG_MS,
  );
}

/** Whether the last run ended when a probe that never once passed would have ended it. */
export function endedAtProbeDeadline(probe: Probe, status: ContainerStatus, graceSeconds: number): boolean | undefined {
  const exit = getLastExit(status);
  const run = getRunDurationMs(exit);
  if (run === undefined) return undefined;
  const earliest = secondsUntilProbeFails(probe) * SECOND_MS;
  const waits = probe.periodSeconds + probe.timeoutSeconds * probe.failureThreshold;
  const latest = earliest + (waits + (exit?.code === SIGKILL_EXIT_CODE ? graceSeconds : 0)) * SECOND_MS;
  return run >= earliest - SECOND_MS && run <= latest + SLACK_MS;
}

function findReportedKill({ events, status, spec }: ProbedContainer): ProbeKill | undefined {
  const event = events.findLast(({ message }) => /failed (?:liveness|startup) probe/.test(message));
  if (!event) return undefined;
  const kind = event.message.includes('failed startup') ? 'startup' : 'liveness';
  if (isBeingKilled(status, event)) return { kind, event };
  const exit = getLastExit(status);
  const probe = spec?.probes?.[kind];
  // A run that ended before the probe could have given up ended by itself.
  const isTooSoon = probe && (getRunDurationMs(exit) ?? Infinity) < (secondsUntilProbeFails(probe) - 1) * SECOND_MS;
  return isTooSoon || (elapsedMs(event.lastSeen, exit?.startedAt) ?? 0) >= KUBELET_EVENT_LAG_MS
    ? undefined
    : { kind, event };
}

/** The kubelet has told the present run to end, and is waiting out its grace period. */
export function isBeingKilled({ state, restarts }: ContainerStatus, kill: ClusterEvent): boolean {
  if (state?.is !== 'running') return false;
  return restarts === 0 || (elapsedMs(state.since, kill.lastSeen) ?? 0) > SECOND_MS;
}

function inferKill(probed: ProbedContainer, graceSeconds: number): ProbeKill | undefined {
  const { status, spec, events, logs } = probed;
  const kind = spec?.probes?.startup ? 'startup' : 'liveness';
  const probe = spec?.probes?.[kind];
  const code = getLastExit(status)?.code ?? 1;
  if (!probe || !TERMINATION_EXIT_CODES.has(code) || !endedAtProbeDeadline(probe, status, graceSeconds))
    return undefined;
  const isSignal = code === SIGKILL_EXIT_CODE || code === SIGTERM_EXIT_CODE;
  const mayBeOwnDoing = !isSignal && (events.length > 0 || logs.some(findFatalLine));
  return mayBeOwnDoing ? undefined : { kind, event: undefined };
}

/** The probe that ended the container's last run, or is ending this one. Its exit code then says nothing of why. */
export function findProbeKill(
  probed: ProbedContainer,
  graceSeconds = DEFAULT_TERMINATION_GRACE_SECONDS,
): ProbeKill | undefined {
  if (getLastExit(probed.status)?.reason === 'OOMKilled') return undefined;
  return findReportedKill(probed) ?? inferKill(probed, graceSeconds);
}
