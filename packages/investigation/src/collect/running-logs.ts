// Reads the logs of Ready containers: one pod of each workload, and then the end of its other pods' logs.
import { toObjectKey } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import type { ClusterInventory, ClusterSnapshot, ReadyContainerLog } from '../types/index.ts';
import type { ClusterReader } from './cluster-reader.ts';
import { type PodLogRequest, selectRunningLogRequests } from './log-selection.ts';

/** One pod may have a fault that the others lack, so as many are read as the time for a report allows. */
const MAX_OTHER_PODS = 60;
const MAX_OTHER_PODS_IF_SLOW = 2;

const isServing = ({ pod, container }: PodLogRequest): boolean =>
  pod.statuses?.some(({ name, ready, state }) => name === container && ready !== false && state?.is === 'running') ??
  false;

export async function collectRunningLogs(
  reader: ClusterReader,
  inventory: ClusterInventory,
): Promise<ClusterSnapshot['runningLogs']> {
  const { allWorkloads, alertsAbout, scope, targeted } = inventory;
  const owners = new Map(allWorkloads.flatMap((workload) => workload.pods.map((pod) => [pod, workload])));
  const first = selectRunningLogRequests(inventory, reader.maxLogReads);
  const others = first
    .flatMap((request) => {
      const workload = owners.get(request.pod);
      if (!workload) return [];
      const isAskedAbout = alertsAbout(workload.resource).length > 0 || (scope.target && targeted.includes(workload));
      if (reader.isSlow && !isAskedAbout) return [];
      const named = alertsAbout(workload.resource).map(({ labels }) => labels.pod);
      // The oldest pods come first, because they may still run the revision before.
      return workload.pods
        .filter((pod) => pod !== request.pod)
        .reverse()
        .map((pod, place) => ({
          request: { ...request, pod, lately: true, ...(!isAskedAbout && { extent: 'short' as const }) },
          turn: [...named, scope.target?.pod, scope.target?.name].includes(pod.name)
            ? -1
            : isAskedAbout
              ? place / 10
              : place + 1,
        }));
    })
    .filter(({ request }) => isServing(request))
    .sort((one, other) => one.turn - other.turn)
    .slice(0, reader.isSlow ? MAX_OTHER_PODS_IF_SLOW : MAX_OTHER_PODS)
    .map(({ request }) => request);

  const answers = await Promise.all(
    [...first.filter(isServing), ...others].map(async (request): Promise<ReadyContainerLog[]> => {
      const log = await reader.log(request);
      return log ? [{ pod: request.pod, container: request.container, log }] : [];
    }),
  );
  const byWorkload = groupBy(answers.flat(), ({ pod }) => toObjectKey(owners.get(pod)?.resource ?? pod));
  // A recording may give one log of a Deployment for each of its pods.
  const isCopy = ({ log }: ReadyContainerLog, at: number, all: ReadyContainerLog[]): boolean =>
    !log.times && all.slice(0, at).some((one) => one.log.observation.text() === log.observation.text());
  const distinct = new Map(
    [...byWorkload].map(([key, logs]) => [key, logs.filter((one, at) => !isCopy(one, at, logs))]),
  );
  return ({ resource }) => distinct.get(toObjectKey(resource)) ?? [];
}
