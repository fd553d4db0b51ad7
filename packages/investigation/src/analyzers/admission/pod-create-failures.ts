// Workloads whose pods the API server will not create, and what it said.

import { findCondition } from '@dod/cluster';
import { MINUTE_MS } from '@dod/runtime';
import { elapsedMs } from '../../checks/pod-health.ts';
import { listJobsSinceLastSuccess } from '../../checks/workloads.ts';
import type {
  ClusterInventory,
  ClusterSnapshot,
  StatusMessage,
  Workload,
  WorkloadController,
} from '../../types/index.ts';

/** A controller that is refused tries again at least this often. */
const RETRY_MS = 20 * MINUTE_MS;

const listJobsWithoutPods = (workload: Workload): WorkloadController[] =>
  listJobsSinceLastSuccess(workload).filter(
    ({ name, paused, conditions }) =>
      !paused &&
      conditions?.every(({ status }) => status !== 'True') &&
      !workload.pods.some(({ owner }) => owner?.name === name),
  );

function lacksPods(workload: Workload): boolean {
  const { controller, pods, unhealthy } = workload;
  if (!controller) return false;
  if (findCondition(controller, 'ReplicaFailure')?.status === 'True') return true;
  // A StatefulSet creates no pod until those before it are ready.
  if (controller.kind === 'StatefulSet' && unhealthy.length > 0) return false;
  const { desired = 0, ready = 0 } = controller;
  return Math.max(pods.length, ready) < desired || listJobsWithoutPods(workload).length > 0;
}

/** The workloads in scope that have fewer pods than they want. If the target is a quota, its whole namespace. */
export const listWorkloadsMissingPods = ({ scope, workloads, allWorkloads }: ClusterInventory): Workload[] =>
  (scope.target?.kind === 'ResourceQuota' ? allWorkloads : workloads).filter(lacksPods);

/** The objects that create a workload's pods. */
export const listPodCreators = (workload: Workload): (WorkloadController | Workload['revisions'][number])[] =>
  [...new Set([workload.controller, workload.revisions[0], ...listJobsWithoutPods(workload)])].filter(
    (one) => one !== undefined,
  );

/** The API server's latest reason for rejecting a workload's pods, unless a pod has been created since. */
export function findPodCreateFailure(workload: Workload, snapshot: ClusterSnapshot): StatusMessage | undefined {
  const { controller } = workload;
  const failure = controller && findCondition(controller, 'ReplicaFailure');
  const isFailing = failure?.status === 'True';
  const events = listPodCreators(workload).flatMap((creator) => snapshot.eventsOf(creator) ?? []);
  const latest = (wanted: string): (typeof events)[number] | undefined =>
    events
      .filter(({ reason }) => reason === wanted)
      .sort((one, other) => Number(one.lastSeen ?? 0) - Number(other.lastSeen ?? 0))
      .at(-1);

  const event = latest('FailedCreate');
  const isOver =
    (elapsedMs(event?.lastSeen, latest('SuccessfulCreate')?.lastSeen) ?? 0) > 0 ||
    (elapsedMs(event?.lastSeen, snapshot.now) ?? 0) > RETRY_MS;
  // The condition keeps the first refusal's message, so an event is the fresher of the two.
  if (event && !isOver) return { from: event, message: event.message };
  if (controller && isFailing && failure.message) return { from: controller, message: failure.message };
  return event && isFailing ? { from: event, message: event.message } : undefined;
}
