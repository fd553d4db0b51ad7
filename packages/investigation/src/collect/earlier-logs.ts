// Reads further back for the few workloads that keep logging an error, to learn when it began.
import { CONTAINER_NAME_PLACEHOLDER, toObjectKey } from '@dod/cluster';
import { isSameError, type LogErrorGroup, scoreErrorImportance, summarizeLogErrors } from '@dod/logs';
import { combineSignalWithTimeout, errorMessage, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import {
  isLogErrorWorthPursuing,
  listReadyPodLogErrors,
  logCoversContainerStart,
  type ReadyPodLogError,
} from '../checks/ready-pod-log-errors.ts';
import { findRecentSpecRollout } from '../checks/recent-rollouts.ts';
import { logStoreFailedMessage } from '../messages/log-errors.ts';
import type {
  ClusterSnapshot,
  ErrorHistory,
  ReadyContainerLog,
  StoredLogRequest,
  StoredLogSearcher,
  Workload,
} from '../types/index.ts';
import type { ClusterReader } from './cluster-reader.ts';

const MAX_WORKLOADS = 3;
const STORE_BUDGET_MS = 3 * SECOND_MS;
const LOOKBACK_MS = 6 * HOUR_MS;
/** A pause this long, and far longer than its usual ones, ends one run of an error. */
const MIN_BREAK_MS = 5 * MINUTE_MS;
const MAX_PHRASE_WORDS = 8;

const POD_SUFFIXES: Record<string, string> = {
  Deployment: '-[a-z0-9]{5,10}-[a-z0-9]{5}',
  Rollout: '-[a-z0-9]{5,10}-[a-z0-9]{5}',
  StatefulSet: '-[0-9]+',
  DaemonSet: '-[a-z0-9]{5}',
  Pod: '',
};

/** The longest run of plain words that every occurrence has. */
function pickPhrase({ words, line }: LogErrorGroup): string | undefined {
  return words
    .map((word) => (/^[\p{L}_.:-]+$/u.test(word) ? word : '\n'))
    .join(' ')
    .split('\n')
    .map((run) => run.trim().split(' ').slice(-MAX_PHRASE_WORDS).join(' '))
    .filter((run) => run && line.raw.includes(run))
    .sort((one, other) => other.length - one.length)[0];
}

async function readHistory(
  search: (request: StoredLogRequest) => ReturnType<StoredLogSearcher>,
  workload: Workload,
  { error, container, since: firstSeen, pod }: ReadyPodLogError,
  now: Date,
): Promise<ErrorHistory | undefined> {
  const { kind, namespace = '', name } = workload.resource;
  const phrase = pickPhrase(error);
  if (!phrase) return undefined;
  const about = {
    namespace,
    podPrefix: name,
    podPattern: `${name.replaceAll('.', '[.]')}${POD_SUFFIXES[kind] ?? '-.+'}`,
    container: container === CONTAINER_NAME_PLACEHOLDER ? undefined : container,
  };
  const matches = await search({ ...about, phrase, start: new Date(now.getTime() - LOOKBACK_MS), end: now });
  if (!matches) return undefined;
  const times = matches.times.filter((_, at) => matches.lines[at]?.includes(phrase));
  const breakMs = Math.max(MIN_BREAK_MS, 5 * error.longestPauseMs);
  const since = times.reduceRight(
    (earliest, time) => (time < earliest && earliest - time <= breakMs ? time : earliest),
    firstSeen ?? now.getTime(),
  );

  // Where the matches ran out before the error did, the lines of some hours ago are compared instead.
  const isUnfinished = (matches.isCut && since <= (times[0] ?? 0)) || since - breakMs < now.getTime() - LOOKBACK_MS;
  const rolloutAt = findRecentSpecRollout(workload, now)?.at.getTime();
  const end = isUnfinished ? (rolloutAt ?? since - LOOKBACK_MS / 2) : since;
  const before = await search({ ...about, start: new Date(end - HOUR_MS), end: new Date(end) });
  const history = { words: error.words, since };
  if (!before || before.lines.length * error.share < 3) return { ...history, verdict: undefined };
  const earlier = summarizeLogErrors(before).errors.find((one) => isSameError(one, error));
  const isSteady = earlier !== undefined && earlier.count / before.lines.length >= error.share / 5;
  if (isSteady) return { ...history, since: Math.min(since, earlier.firstAt ?? since), verdict: 'steady' };
  if (!isUnfinished) return { ...history, verdict: 'new' };
  // It began somewhere between the two reads. After a rollout, that is as early as the pod could log it.
  return rolloutAt === undefined
    ? { ...history, verdict: undefined }
    : { ...history, since: Math.min(since, pod.createdAt?.getTime() ?? rolloutAt), verdict: 'new' };
}

/** Gives the snapshot longer logs of the workloads that most need them, and what a log store knows of their errors. */
export async function readEarlierLogs(
  reader: ClusterReader,
  snapshot: ClusterSnapshot,
  store: StoredLogSearcher | undefined,
  budget: AbortSignal,
): Promise<ClusterSnapshot> {
  const { now, runningLogs, alertsAbout } = snapshot;
  const chosen = snapshot.workloads
    .flatMap((workload) => {
      const suspect = listReadyPodLogErrors(runningLogs(workload), now).find(isLogErrorWorthPursuing);
      const isAlerted = alertsAbout(workload.resource).length > 0;
      const from = suspect ?? (isAlerted ? runningLogs(workload)[0] : undefined);
      return from
        ? [{ workload, from, weight: (suspect ? scoreErrorImportance(suspect.error) : 0) + 10 * Number(isAlerted) }]
        : [];
    })
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MAX_WORKLOADS);

  const longer = new Map<ReadyContainerLog['log'], ReadyContainerLog['log']>();
  const histories = new Map<string, ErrorHistory | undefined>();
  const failures = new Set<string | null>();
  const getLogs = (workload: Workload): ReadyContainerLog[] =>
    runningLogs(workload).map((one) => ({ ...one, log: longer.get(one.log) ?? one.log }));

  await Promise.all(
    chosen.map(async ({ workload, from }) => {
      const { pod, container, log } = from;
      if (!logCoversContainerStart(from)) {
        const long = await reader.log({ pod, container, previous: false, lately: true, extent: 'long' });
        if (long && long.lines.length > log.lines.length) longer.set(log, long);
      }
      const suspect = store && listReadyPodLogErrors(getLogs(workload), now).find(isLogErrorWorthPursuing);
      if (!suspect) return;
      const signal = combineSignalWithTimeout(budget, STORE_BUDGET_MS);
      try {
        histories.set(
          toObjectKey(workload.resource),
          await readHistory((one) => store(one, signal), workload, suspect, now),
        );
      } catch (error) {
        failures.add(signal.aborted ? null : errorMessage(error));
      }
    }),
  );
  return {
    ...snapshot,
    runningLogs: getLogs,
    logHistory: {
      of: ({ resource }) => histories.get(toObjectKey(resource)),
      limitations: [...failures].map(logStoreFailedMessage),
    },
  };
}
