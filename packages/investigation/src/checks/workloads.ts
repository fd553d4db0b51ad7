import {
  type ClusterObject,
  findCondition,
  type ObjectRef,
  type Pod,
  toObjectKey,
  toObjectRef,
  type WorkloadRevision,
} from '@dod/cluster';
import type { Workload, WorkloadController } from '../types/index.ts';
import { isPodUnhealthy } from './pod-health.ts';

/** These kinds count as top-level even when an operator owns them, because alerts name them. */
const TOP_LEVEL_KINDS = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'Rollout', 'CronJob']);

const newestFirst = (one: ClusterObject, other: ClusterObject): number =>
  Number(other.createdAt ?? 0) - Number(one.createdAt ?? 0);

/** The Jobs of a Job or CronJob that are newer than its latest success. */
export function listJobsSinceLastSuccess({ controller, jobs }: Workload): WorkloadController[] {
  const runs = controller?.kind === 'Job' ? [controller] : jobs.toSorted(newestFirst);
  const success = runs.findIndex((job) => findCondition(job, 'Complete')?.status === 'True');
  return success === -1 ? runs : runs.slice(0, success);
}

/** A CronJob names its Jobs after itself and the time. */
const getJobSeries = ({ owner, namespace }: Pod): string | undefined =>
  owner?.kind === 'Job' ? `${namespace}/${owner.name.replace(/-\d{8,}$/, '')}` : undefined;

/** Where a Job's outcome is not known, a later pod that succeeded shows that an earlier failure is over. */
function isSuperseded(pod: Pod, { controller, jobs }: Workload, latestSuccess: Map<string | undefined, Pod>): boolean {
  const isOutcomeKnown =
    controller && [controller, ...jobs].some(({ name, conditions }) => name === pod.owner?.name && conditions);
  const success = pod.owner?.kind === 'Job' ? latestSuccess.get(getJobSeries(pod)) : undefined;
  return pod.phase === 'Failed' && !isOutcomeKnown && success !== undefined && newestFirst(success, pod) < 0;
}

function isCurrentPod(pod: Pod, workload: Workload): boolean {
  if (pod.deleting || pod.phase === 'Succeeded') return false;
  if (pod.owner?.kind === 'Job' && workload.controller)
    return listJobsSinceLastSuccess(workload).some(({ name }) => name === pod.owner?.name);
  // A controller replaces an evicted pod, but does not delete the failed one.
  return pod.phase !== 'Failed' || workload.resource.kind === 'Pod' || pod.owner?.kind === 'Job';
}

/** Groups objects under their topmost owners. */
export function groupByWorkload(
  controllers: WorkloadController[],
  revisions: WorkloadRevision[],
  pods: Pod[],
  now: Date,
): Workload[] {
  const objects = new Map<string, ClusterObject>(
    [...controllers, ...revisions, ...pods].map((one) => [toObjectKey(one), one]),
  );
  const workloads = new Map<string, Workload>();

  function ownerOf(ref: ObjectRef): ObjectRef | undefined {
    const owner = TOP_LEVEL_KINDS.has(ref.kind) ? undefined : objects.get(toObjectKey(ref))?.owner;
    // A static pod is owned by its Node, which is not the thing to change.
    return owner && owner.kind !== 'Node' ? owner : undefined;
  }

  function findOrAddWorkload(object: ClusterObject): Workload {
    const parent = ownerOf(object) ?? object;
    const top = ownerOf(parent) ?? parent;
    const workload = workloads.get(toObjectKey(top)) ?? {
      resource: toObjectRef(top),
      controller: undefined,
      revisions: [],
      jobs: [],
      pods: [],
      unhealthy: [],
      ownedKeys: new Set<string>(),
    };
    workloads.set(toObjectKey(top), workload);
    for (const member of [object, parent, top]) workload.ownedKeys.add(toObjectKey(member));
    return workload;
  }

  for (const controller of controllers) {
    const workload = findOrAddWorkload(controller);
    if (toObjectKey(controller) === toObjectKey(workload.resource)) workload.controller = controller;
    else workload.jobs.push(controller);
  }
  for (const revision of revisions.toSorted((one, other) => (other.number ?? 0) - (one.number ?? 0))) {
    findOrAddWorkload(revision).revisions.push(revision);
  }
  const latestSuccess = new Map<string | undefined, Pod>();
  for (const pod of pods.toSorted(newestFirst)) {
    if (pod.phase === 'Succeeded' && !latestSuccess.has(getJobSeries(pod))) latestSuccess.set(getJobSeries(pod), pod);
    const workload = findOrAddWorkload(pod);
    if (!isCurrentPod(pod, workload) || isSuperseded(pod, workload, latestSuccess)) continue;
    workload.pods.push(pod);
    if (isPodUnhealthy(pod, now)) workload.unhealthy.push(pod);
  }
  return [...workloads.values()].filter(({ controller }) => !controller?.deleting);
}

export function createWorkloadLookup<T extends Workload>(workloads: T[]): (ref: ObjectRef) => T | undefined {
  const index = new Map(workloads.map((workload) => [toObjectKey(workload.resource), workload]));
  return (ref) => index.get(toObjectKey(ref));
}

export const isJobOrCronJob = ({ resource }: Workload): boolean =>
  resource.kind === 'Job' || resource.kind === 'CronJob';

export const listPodLabelSets = ({ controller, pods }: Workload): Record<string, string>[] =>
  [controller?.template, ...pods].map((one) => one?.labels).filter((labels) => labels !== undefined);

export const hasNoUnhealthyPods = ({ unhealthy }: Workload): boolean => unhealthy.length === 0;

export const getWorkloadRef = ({ resource }: Workload): ObjectRef => resource;
