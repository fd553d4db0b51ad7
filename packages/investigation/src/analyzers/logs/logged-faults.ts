// Picks the error that matters in each Ready workload, and finds the dependencies that it comes from.
import { causesRequestFailures, type ErrorCircumstances, hasHaltedWork, indicatesFault } from '@dod/logs';
import { MINUTE_MS } from '@dod/runtime';
import { parseAlertSymptoms } from '../../checks/alert-symptoms.ts';
import { listReadyPodLogErrors, type ReadyPodLogError } from '../../checks/ready-pod-log-errors.ts';
import { findRecentSpecRollout, isOutdatedPod } from '../../checks/recent-rollouts.ts';
import { isJobOrCronJob } from '../../checks/workloads.ts';
import { hasOverdueOrRestartedPods } from '../../graph/failure-evidence.ts';
import { detectDatabaseEngine } from '../../graph/workload-roles.ts';
import type { ClusterSnapshot, ErrorHistory, ReadyContainerLog, Workload } from '../../types/index.ts';
import { guessDatabase } from '../dependencies/guess-database.ts';

export interface LoggedFault extends ReadyPodLogError {
  workload: Workload;
  history: ErrorHistory | undefined;
  /** Its other errors that show a fault. */
  others: ReadyPodLogError[];
  /** The workloads that the error says it failed to use. */
  blamed: Workload[];
  /** An alert about the workload complains of something that this error could explain. */
  isAlerted: boolean;
  /** Nothing shows that it is new, that requests fail with it, or that anyone complains of it. */
  isStanding: boolean;
}

/** An error that stopped longer ago than this, and than its own pauses explain, is over. */
const MAX_SILENCE_MS = MINUTE_MS;
const MAX_SILENCE_WITH_ALERT_MS = 5 * MINUTE_MS;
/** A log that has shown an error for this long, with no change in its rate, shows it to be usual. */
const STEADY_AFTER_MS = 45 * MINUTE_MS;

/** A database logs its clients' bad statements and logins, which are not its own faults. */
const ABOUT_A_STATEMENT = /\b(?:ERROR|FATAL): {1,2}\S|access denied for user|"ctx":"conn/i;
const DAMAGED =
  /corrupt|could not (?:open file|read block)|invalid page|checksum|has already been removed|archive command|could not (?:connect|start|receive)/i;
/** What a client passes on from its database. */
const FROM_A_DATABASE =
  /could not (?:extend|write to) file|table '[^']*' is full|SQLSTATE|\bpq: |psycopg|PSQLException|SQLException|PG::|Mongo\w+Error|ReplyError/i;
/** How each engine says that it takes no writes from anyone. */
const WRITE_REFUSALS = Object.entries({
  postgres: /to avoid wraparound data loss/,
  redis: /\b(?:MISCONF|NOREPLICAS|OOM command)\b/,
});

export const findRefusingEngine = ({ error }: ReadyPodLogError): string | undefined =>
  WRITE_REFUSALS.find(([, refusal]) => refusal.test(error.text))?.[0];

/** The database gave up on a statement that was waiting, for a lock or for its turn. */
const STATEMENT_WAITED =
  /canceling statement due to (?:statement|lock) timeout|lock wait timeout exceeded|lock request time out/i;

export const isDatabaseWaitError = ({ error }: ReadyPodLogError): boolean => STATEMENT_WAITED.test(error.text);

const isOwnError = (workload: Workload, { error }: ReadyPodLogError): boolean =>
  !detectDatabaseEngine(workload) ||
  error.category === 'storage' ||
  error.category === 'exhausted' ||
  DAMAGED.test(error.text) ||
  !ABOUT_A_STATEMENT.test(error.text);

/** At its usual rate, so many more would have been logged by now. */
const MIN_MISSED_FAILURES = 4;

/** It has missed several turns while work succeeded. One long pause in the past does not keep such an error alive. */
const hasStoppedFailing = ({ error, silentMs, perMinute = 0 }: ReadyPodLogError): boolean =>
  (error.category === 'status' ||
    (error.category === 'other' && !error.isUnresolved && !causesRequestFailures(error))) &&
  silentMs > MINUTE_MS / 4 &&
  (silentMs / MINUTE_MS) * perMinute >= MIN_MISSED_FAILURES;

/** An alert about CPU or memory does not say that a program is failing at its work. */
const listComplaintKinds = (alerts: ClusterSnapshot['alerts']): (string | undefined)[] =>
  alerts
    .filter(({ name }) => !/memory/i.test(name))
    .map((alert) => parseAlertSymptoms(alert)[0]?.kind)
    .filter((kind) => kind !== 'cpu');

const listAlertKinds = ({ resource }: Workload, { alertsAbout }: ClusterSnapshot): (string | undefined)[] =>
  listComplaintKinds(alertsAbout(resource));

/** Whether an alert about the workload complains of something that the error could explain. */
export function hasAlertExplainedBy(
  { error }: ReadyPodLogError,
  workload: Workload,
  snapshot: ClusterSnapshot,
): boolean {
  const kinds = listAlertKinds(workload, snapshot);
  // Slowness anywhere along the calls also lowers the traffic, so an alert about traffic then adds nothing.
  const isOnlySlow =
    !kinds.includes('errors') &&
    !kinds.includes(undefined) &&
    snapshot.alerts.flatMap(parseAlertSymptoms).some(({ kind }) => kind === 'latency');
  const tellsOfWaiting =
    error.kind === 'timeout' ||
    (error.category === 'call' && !error.kind) ||
    error.category === 'exhausted' ||
    error.category === 'storage';
  return kinds.length > 0 && (!isOnlySlow || error.isNew || tellsOfWaiting || causesRequestFailures(error));
}

/** During a rollout, the old pods show whether the last revision had the error too. */
function compareWithOldPods({ having, lacking }: ReadyPodLogError, workload: Workload): ErrorCircumstances['history'] {
  const isOld = ({ pod }: ReadyContainerLog): boolean => isOutdatedPod(pod, workload);
  return lacking.some(isOld) && !having.some(isOld) ? 'new' : undefined;
}

export const listDependencyWorkloads = ({ resource }: Workload, { graph }: ClusterSnapshot): Workload[] => [
  ...new Set(graph.dependenciesOf(resource).flatMap(({ servers }) => servers)),
];

function findBlamed(workload: Workload, found: ReadyPodLogError, snapshot: ClusterSnapshot): Workload[] {
  const { error } = found;
  const { graph, allWorkloads } = snapshot;
  const service = error.host && graph.resolveFor(workload, error.host);
  if (service) return graph.serversOf(service).filter((one) => one !== workload);
  const hasWaited = isDatabaseWaitError(found);
  // A client's new release may have brought the slow statement itself.
  if (hasWaited && findRecentSpecRollout(workload, snapshot.now)) return [];
  const engine = findRefusingEngine(found);
  if (hasWaited || engine || (error.category === 'storage' && FROM_A_DATABASE.test(error.text))) {
    const hint = engine ?? error.text;
    const database = detectDatabaseEngine(workload) ? undefined : guessDatabase(workload, hint, snapshot);
    return database ? [database] : [];
  }
  // The path of the request that failed often has a service's name in it too.
  const words = new Set(
    error.text
      .replace(/(?<![\w/:])\/\S*/g, '')
      .toLowerCase()
      .split(/[^a-z\d-]+/),
  );
  const isCall = error.category === 'call';
  const near = allWorkloads.filter(({ resource }) => resource.namespace === workload.resource.namespace);
  return (isCall ? near : listDependencyWorkloads(workload, snapshot)).filter(
    (one) => one !== workload && graph.servicesOf(one).some(({ name }) => words.has(name)),
  );
}

function findFault(workload: Workload, isBlamed: boolean, snapshot: ClusterSnapshot): LoggedFault | undefined {
  const { now, alerts, runningLogs, logHistory } = snapshot;
  const isAlerted = listAlertKinds(workload, snapshot).length > 0;
  const stored = logHistory?.of(workload);
  const getHistory = ({ error }: ReadyPodLogError): ErrorHistory | undefined =>
    stored?.words.join() === error.words.join() ? stored : undefined;

  function describeCircumstances(one: ReadyPodLogError): ErrorCircumstances {
    const isOld = !one.error.isNew && now.getTime() - (one.since ?? now.getTime()) > STEADY_AFTER_MS;
    const history = getHistory(one)?.verdict ?? (isOld ? 'steady' : compareWithOldPods(one, workload));
    const isNew = history ? history === 'new' : one.error.isNew;
    return {
      history,
      hasComplaint:
        hasAlertExplainedBy(one, workload, snapshot) || isBlamed || (isNew && listComplaintKinds(alerts).length > 0),
    };
  }
  const getMaxSilence = ({ error }: ReadyPodLogError): number =>
    isAlerted || (isBlamed && hasHaltedWork(error)) ? MAX_SILENCE_WITH_ALERT_MS : MAX_SILENCE_MS;
  const [first, ...others] = listReadyPodLogErrors(runningLogs(workload), now).filter(
    (one) =>
      one.silentMs <= Math.max(getMaxSilence(one), 3 * one.error.longestPauseMs) &&
      (isAlerted || !hasStoppedFailing(one)) &&
      isOwnError(workload, one) &&
      indicatesFault(one.error, describeCircumstances(one)),
  );
  if (!first) return undefined;
  const { history, hasComplaint } = describeCircumstances(first);
  const isNew = history ? history === 'new' : first.error.isNew;
  return {
    ...first,
    workload,
    history: getHistory(first),
    others,
    blamed: findBlamed(workload, first, snapshot),
    isAlerted: hasAlertExplainedBy(first, workload, snapshot),
    isStanding: !isNew && !hasComplaint && !causesRequestFailures(first.error),
  };
}

/** A workload that a failing caller blames is looked at again, as if an alert were about it. */
export function findLoggedFaults(snapshot: ClusterSnapshot): Map<Workload, LoggedFault> {
  const faults = new Map<Workload, LoggedFault>();
  const blamed = new Set<Workload>();
  const queue = [...snapshot.allWorkloads];
  for (const workload of queue) {
    if (faults.has(workload) || isJobOrCronJob(workload) || hasOverdueOrRestartedPods(workload, snapshot)) continue;
    const fault = findFault(workload, blamed.has(workload), snapshot);
    if (!fault) continue;
    faults.set(workload, fault);
    for (const server of fault.blamed.filter((one) => !blamed.has(one))) {
      blamed.add(server);
      queue.push(server);
    }
  }
  return faults;
}

const SHARED_WORDS = 4;

/** Whether the caller's error repeats a run of words from the server's. */
function passesOn({ error }: LoggedFault, server: LoggedFault): boolean {
  const words = server.error.line.message.split(/\s+/);
  return words.some(
    (_, at) => at + SHARED_WORDS <= words.length && error.text.includes(words.slice(at, at + SHARED_WORDS).join(' ')),
  );
}

/** Whether a caller's fault follows from that of a server. */
export function isCausedByServerFault(caller: LoggedFault, server: LoggedFault, snapshot: ClusterSnapshot): boolean {
  if (caller.blamed.includes(server.workload)) return true;
  if (!listDependencyWorkloads(caller.workload, snapshot).includes(server.workload)) return false;
  const { category, host } = caller.error;
  const isVague = category === 'status' || (!host && (category === 'call' || category === 'other'));
  // A request that an unhandled exception ended may never reach the access log.
  const isServerFailing =
    causesRequestFailures(server.error) || server.error.isUnhandled || server.error.requests.total === 0;
  return passesOn(caller, server) || (isVague && caller.blamed.length === 0 && isServerFailing);
}
