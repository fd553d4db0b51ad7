// Gathers each error of a workload from the logs of its Ready pods, and dates it.
import {
  areTimesComparable,
  isSameError,
  type LogErrorGroup,
  scoreErrorImportance,
  summarizeLogErrors,
} from '@dod/logs';
import { MINUTE_MS } from '@dod/runtime';
import type { ReadyContainerLog } from '../types/index.ts';

export interface ReadyPodLogError extends ReadyContainerLog {
  /** As the log of `pod` shows it. That pod has it most. */
  error: LogErrorGroup;
  /** The same container's logs that have it, and those that show work without it. */
  having: ReadyContainerLog[];
  lacking: ReadyContainerLog[];
  /** In all of those logs. Undefined when they cover too short a time. */
  perMinute: number | undefined;
  count: number;
  /** Its first occurrence that was read, in milliseconds. Undefined if the log's times cannot be trusted. */
  since: number | undefined;
  /** The log reaches back to the start of the container, and the error is there from the first. */
  isFromStart: boolean;
  /** How long ago it was last logged. */
  silentMs: number;
}

const MIN_RATE_SPAN_MS = 5000;
/** A program may take this long to log its first line. */
const START_UP_MS = MINUTE_MS / 2;

function getRate({ count, firstAt = 0, lastAt = 0 }: LogErrorGroup): number {
  return lastAt - firstAt >= MIN_RATE_SPAN_MS ? ((count - 1) * MINUTE_MS) / (lastAt - firstAt) : 0;
}

export function getContainerStartTimeMs({ pod, container }: ReadyContainerLog): number | undefined {
  const state = pod.statuses?.find(({ name }) => name === container)?.state;
  return state?.is === 'running' ? state.since?.getTime() : undefined;
}

/** Whether the log begins where the container did. */
export function logCoversContainerStart(running: ReadyContainerLog): boolean {
  return (
    (summarizeLogErrors(running.log).startAt ?? Number.NaN) - (getContainerStartTimeMs(running) ?? Number.NaN) <=
    START_UP_MS
  );
}

function describeAcrossPods(
  from: ReadyContainerLog,
  error: LogErrorGroup,
  logs: ReadyContainerLog[],
  now: Date,
): ReadyPodLogError {
  const sightings = logs
    .filter(({ container }) => container === from.container)
    .map((running) => {
      const { errors, entryCount } = summarizeLogErrors(running.log);
      return { running, entryCount, same: errors.find((one) => one.isOngoing && isSameError(one, error)) };
    });
  const seen = error.isOngoing ? sightings.flatMap(({ same }) => same ?? []) : [error];
  const isDated = areTimesComparable(from.log, summarizeLogErrors(from.log).endAt, now);
  return {
    ...from,
    error,
    having: sightings.flatMap(({ running, same }) => (same ? running : [])),
    // A pod that logged next to nothing may only have had no work.
    lacking: sightings.flatMap(({ running, same, entryCount }) =>
      !same && entryCount * error.share >= 2 ? running : [],
    ),
    perMinute: seen.reduce((sum, one) => sum + getRate(one), 0) || undefined,
    count: seen.reduce((sum, { count }) => sum + count, 0),
    since: isDated ? error.firstAt : undefined,
    isFromStart: isDated && !error.isNew && logCoversContainerStart(from),
    silentMs: isDated ? now.getTime() - (error.lastAt ?? 0) : 0,
  };
}

const MIN_FADED_MS = MINUTE_MS / 4;

/** It has been silent for longer than it usually is, so an error that is still being logged explains more. */
const hasFaded = ({ silentMs, perMinute = 0 }: ReadyPodLogError): boolean =>
  silentMs > MIN_FADED_MS && silentMs * perMinute > MINUTE_MS;

/** Lists each error once, the one that explains most first. */
export function listReadyPodLogErrors(logs: ReadyContainerLog[], now: Date): ReadyPodLogError[] {
  const all = logs
    .flatMap((from) => summarizeLogErrors(from.log).errors.map((error) => ({ from, error })))
    .sort(
      (one, other) =>
        Number(other.error.isOngoing) - Number(one.error.isOngoing) || other.error.count - one.error.count,
    );
  const distinct: ReadyPodLogError[] = [];
  for (const { from, error } of all) {
    const isKnown = distinct.some((one) => one.container === from.container && isSameError(one.error, error));
    if (!isKnown) distinct.push(describeAcrossPods(from, error, logs, now));
  }
  return distinct.sort(
    (one, other) =>
      Number(hasFaded(one)) - Number(hasFaded(other)) ||
      scoreErrorImportance(other.error) - scoreErrorImportance(one.error),
  );
}

/** An error that is too rare, over, or a client's own doing is not worth further reads. */
export const isLogErrorWorthPursuing = ({ error }: ReadyPodLogError): boolean =>
  error.isOngoing &&
  error.count > 1 &&
  error.category !== 'harmless' &&
  (error.category !== 'notice' || error.isNew) &&
  (error.category !== 'expected' || error.share > 0.5);
