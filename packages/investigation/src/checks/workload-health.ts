// Whether a workload or a node is worth a closer look.

import { findCondition, type Node, type StatusCondition } from '@dod/cluster';
import type { Workload, WorkloadController } from '../types/index.ts';
import { hasNoUnhealthyPods, listJobsSinceLastSuccess } from './workloads.ts';

export function findProgressDeadlineExceeded({ controller }: Workload): StatusCondition | undefined {
  const progress = controller && findCondition(controller, 'Progressing');
  return progress?.reason === 'ProgressDeadlineExceeded' ? progress : undefined;
}

/** The condition in which a controller reports that it cannot create pods, or that its Job has failed. */
export function findFailureCondition(
  workload: Workload,
): { object: WorkloadController; condition: StatusCondition } | undefined {
  const objects = [...(workload.controller ? [workload.controller] : []), ...listJobsSinceLastSuccess(workload)];
  return objects.flatMap((object) =>
    (object.conditions ?? [])
      .filter(({ type, status }) => status === 'True' && (type === 'ReplicaFailure' || type === 'Failed'))
      .map((condition) => ({ object, condition })),
  )[0];
}

export function isWorkloadAbnormal(workload: Workload): boolean {
  const { desired, ready, update } = workload.controller ?? {};
  if (update?.aborted || update?.phase === 'Degraded') return true;
  const isShort = desired !== undefined && ready !== undefined && ready < desired;
  return (
    isShort ||
    !hasNoUnhealthyPods(workload) ||
    Boolean(findProgressDeadlineExceeded(workload) ?? findFailureCondition(workload))
  );
}

/** Whether it wants replicas and has none serving. A pod that is Ready between two crashes does not count. */
export function isWorkloadDown({ controller, pods, unhealthy }: Workload): boolean {
  if (!controller?.desired) return false;
  return pods.length > 0 ? unhealthy.length === pods.length : controller.ready === 0;
}

export function findBadNodeCondition({ conditions }: Node): StatusCondition | undefined {
  return conditions?.find(({ type, status }) =>
    type === 'Ready' ? status !== 'True' : status === 'True' && /Pressure$|^NetworkUnavailable$/.test(type),
  );
}
