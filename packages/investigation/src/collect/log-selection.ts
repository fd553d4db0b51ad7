// Chooses the running containers whose logs to read. Many faults leave every pod Ready, and show only in logs.
import { type ContainerStatus, type LogRequest, type Pod, toObjectKey } from '@dod/cluster';
import { isBeingCreated, isPodUnreadyTooLong } from '../checks/pod-health.ts';
import { findLatestRollout } from '../checks/recent-rollouts.ts';
import { hasNoUnhealthyPods } from '../checks/workloads.ts';
import { detectDatabaseEngine } from '../graph/workload-roles.ts';
import type { ClusterInventory, Workload } from '../types/index.ts';

export interface PodLogRequest extends LogRequest {
  pod: Pod;
}

const MAX_CONTAINERS = 2;
const MESH_PROXY = /^(?:istio|linkerd)-proxy$/;

const isRunning = ({ state }: ContainerStatus): boolean => state?.is === 'running';

function requestRunningLogs({ unhealthy, pods }: Workload, now: Date): PodLogRequest[] {
  const running = [...unhealthy, ...pods].find(({ statuses }) => statuses?.some(isRunning));
  const pod = running ?? pods.find((one) => one.statuses?.some(isBeingCreated) && !isPodUnreadyTooLong(one, now));
  if (!pod) return [];
  return (pod.statuses ?? [])
    .filter((status) => (isRunning(status) || !running) && !MESH_PROXY.test(status.name))
    .map(({ name }) => ({ name, place: pod.spec?.containers.findIndex((one) => one.name === name) ?? 0 }))
    .sort((one, other) => one.place - other.place)
    .slice(0, MAX_CONTAINERS)
    .map(({ name }) => ({ pod, container: name, previous: false, lately: !running || !unhealthy.includes(pod) }));
}

/** Requests logs from the workloads in scope and their callers, the likeliest to show an error first. */
export function selectRunningLogRequests(inventory: ClusterInventory, allowance: number): PodLogRequest[] {
  const { scope, targeted, workloads, allWorkloads, graph, now } = inventory;
  const callers = targeted.flatMap(({ resource }) => graph.callersOf(resource));
  // A database's clients often keep its address in a Secret, so any workload may be one.
  const possibleClients = scope.target && targeted.some(detectDatabaseEngine) ? allWorkloads : [];
  const targets = new Set(scope.target ? targeted.map(({ resource }) => toObjectKey(resource)) : []);
  const scoreWorkload = (workload: Workload): number =>
    [
      targets.has(toObjectKey(workload.resource)) && 16,
      !hasNoUnhealthyPods(workload) && 8,
      inventory.alertsAbout(workload.resource).length > 0 && 4,
      findLatestRollout(workload, now) && 2,
      graph.addressesOf(workload).length > 0 && 1,
    ].reduce<number>((sum, points) => sum + (points || 0), 0);

  return [...new Set([...workloads, ...callers, ...possibleClients])]
    .map((workload) => ({ workload, points: scoreWorkload(workload) }))
    .sort((one, other) => other.points - one.points)
    .flatMap(({ workload }) => requestRunningLogs(workload, now))
    .slice(0, allowance);
}
