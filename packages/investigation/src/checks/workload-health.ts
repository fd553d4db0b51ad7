// Whether a workload or a node is worth a closer look.

import { type Condition, conditionOf, type Node } from '@dod/cluster';
import type { Controller, Workload } from '../types/index.ts';
import { listOpenJobs } from './workloads.ts';

export function findMissedDeadline({ controller }: Workload): Condition | undefined {
  const progress = controller && conditionOf(controller, 'Progressing');
  return progress?.reason === 'ProgressDeadlineExceeded' ? progress : undefined;
}

/** A controller's own word that it has failed: it cannot create pods, or its Job has given up. */
export function findFailureCondition(workload: Workload): { object: Controller; condition: Condition } | undefined {
  const objects = [...(workload.controller ? [workload.controller] : []), ...listOpenJobs(workload)];
  return objects.flatMap((object) =>
    (object.conditions ?? [])
      .filter(({ type, status }) => status === 'True' && (type === 'ReplicaFailure' || type === 'Failed'))
      .map((condition) => ({ object, condition })),
  )[0];
}

export function isAbnormal(workload: Workload): boolean {
  const { desired, ready } = workload.controller ?? {};
  const isShort = desired !== undefined && ready !== undefined && ready < desired;
  return (
    isShort || workload.unhealthy.length > 0 || Boolean(findMissedDeadline(workload) ?? findFailureCondition(workload))
  );
}

/** It should be serving, and nothing is. A pod that is Ready between two crashes does not count as serving. */
export function isDown({ controller, pods, unhealthy }: Workload): boolean {
  if (!controller?.desired) return false;
  return pods.length > 0 ? unhealthy.length === pods.length : controller.ready === 0;
}

export function findBadNodeCondition({ conditions }: Node): Condition | undefined {
  return conditions?.find(({ type, status }) =>
    type === 'Ready' ? status !== 'True' : status === 'True' && /Pressure$|^NetworkUnavailable$/.test(type),
  );
}
