// Reads the logs of failed runs and of running containers.

import { type ContainerLog, type LogRequest, type Pod, toObjectKey } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import { findCallErrors, type LogsByRunState } from '../checks/call-errors.ts';
import { getAgeMs, getLastExit, listFailingContainers, STABLE_CONTAINER_RUN_MS } from '../checks/pod-health.ts';
import { memoize } from '../memoize.ts';
import type { CandidateWorkload, ClusterInventory, ClusterSnapshot, Workload } from '../types/index.ts';
import type { ClusterReader } from './cluster-reader.ts';
import { type PodLogRequest, selectRunningLogRequests } from './log-selection.ts';

/** Replicas fail in the same way, so the logs of a few are enough. */
const PODS_WITH_LOGS = 2;

/** The API serves the last run of a stopped container as its current log, and the run before that as the previous one. */
function requestFailedLogs(pod: Pod, now: Date): LogRequest[] {
  return listFailingContainers(pod, now).flatMap(({ status }) => {
    // A table shows that a container has restarted, and not how it ended.
    if (!getLastExit(status) && !status.restarts) return [];
    const runs = status.state?.is === 'running' ? [true, false] : status.restarts === 0 ? [false] : [false, true];
    return runs.map((previous) => ({ pod, container: status.name, previous }));
  });
}

function requestUnreadyLogs(pod: Pod, now: Date): LogRequest[] {
  const failing = new Set(listFailingContainers(pod, now).map(({ status }) => status));
  return (pod.statuses ?? [])
    .filter((status) => status.state?.is === 'running' && status.ready === false && !failing.has(status))
    .map(({ name }) => ({ pod, container: name, previous: false }));
}

/** A slow starter that is trying again has yet to reach the error that ended its last attempt. */
function requestEarlierAttempts(pod: Pod, now: Date): LogRequest[] {
  return requestUnreadyLogs(pod, now)
    .filter(({ container }) => {
      const { previous } = pod.statuses?.find(({ name }) => name === container) ?? {};
      return previous?.code === 1 && getAgeMs(previous.finishedAt, now) < STABLE_CONTAINER_RUN_MS;
    })
    .map((request) => ({ ...request, previous: true }));
}

/** Gives the logs that arrived, by the key that `keyFor` gives each request. */
async function readLogs(
  reader: ClusterReader,
  requests: LogRequest[],
  keyFor: (request: LogRequest) => string | undefined,
): Promise<(key: string) => ContainerLog[]> {
  const answers = await Promise.all(requests.map(async (request) => ({ ...request, log: await reader.log(request) })));
  const byKey = groupBy(answers, keyFor);
  return (key) => (byKey.get(key) ?? []).flatMap(({ log }) => log ?? []);
}

function getRunState({ pod, container }: PodLogRequest): 'serving' | 'unready' | 'retrying' {
  const status = pod.statuses?.find(({ name }) => name === container);
  if (status?.ready !== false) return 'serving';
  return status.previous?.code === 1 ? 'retrying' : 'unready';
}

/** Reads the logs of each workload's failed runs and running containers. */
async function readWorkloadLogs(
  reader: ClusterReader,
  inventory: ClusterInventory,
  failed: LogRequest[],
): Promise<Pick<ClusterSnapshot, 'workloadLogs' | 'callErrorsOf'>> {
  const owners = new Map(
    inventory.allWorkloads.flatMap(({ resource, pods }) =>
      pods.map((pod) => [toObjectKey(pod), toObjectKey(resource)]),
    ),
  );
  async function read(requests: LogRequest[]): Promise<(workload: Workload) => ContainerLog[]> {
    const containerLogs = await readLogs(reader, requests, ({ pod }) => owners.get(toObjectKey(pod)));
    return ({ resource }) => containerLogs(toObjectKey(resource));
  }
  const byState = groupBy(selectRunningLogRequests(inventory, reader.maxLogReads), getRunState);
  const [ended, retrying, unready, serving] = await Promise.all([
    read(failed),
    read(byState.get('retrying') ?? []),
    read(byState.get('unready') ?? []),
    read(byState.get('serving') ?? []),
  ]);
  // Where the run that crashed left no log, the next attempt meets the same errors.
  const runsOf = (one: Workload): LogsByRunState => ({
    ended: ended(one).length > 0 ? ended(one) : retrying(one),
    unready: [...retrying(one), ...unready(one)],
    serving: serving(one),
  });
  return {
    workloadLogs: (workload) => [
      ...new Set([ended, retrying, unready, serving].flatMap((containerLogs) => containerLogs(workload))),
    ],
    callErrorsOf: memoize(
      (workload: Workload) => findCallErrors(runsOf(workload)),
      ({ resource }) => toObjectKey(resource),
    ),
  };
}

export async function collectLogs(
  reader: ClusterReader,
  inventory: ClusterInventory,
  candidates: CandidateWorkload[],
): Promise<Pick<ClusterSnapshot, 'containerLogs' | 'workloadLogs' | 'callErrorsOf'>> {
  const logged = candidates.flatMap(({ examined }) => examined.slice(0, PODS_WITH_LOGS));
  const failed = logged.flatMap((pod) => requestFailedLogs(pod, inventory.now));
  const earlier = logged.flatMap((pod) => requestEarlierAttempts(pod, inventory.now));
  const unready = logged.flatMap((pod) => requestUnreadyLogs(pod, inventory.now));
  const [containerLogs, byWorkload] = await Promise.all([
    readLogs(reader, [...failed, ...unready, ...earlier], ({ pod, container }) => `${toObjectKey(pod)}/${container}`),
    readWorkloadLogs(reader, inventory, [...failed, ...earlier]),
  ]);
  return { ...byWorkload, containerLogs: (pod, container) => containerLogs(`${toObjectKey(pod)}/${container}`) };
}
