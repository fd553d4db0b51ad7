// Whether a workload or a node is worth a closer look.
import { type Condition, conditionOf, type Node, type Workload } from '@dod/cluster';
import { openRuns, type Patient } from '../stages/patients.ts';

export function missedDeadline({ workload }: Patient): Condition | undefined {
  const progress = workload && conditionOf(workload, 'Progressing');
  return progress?.reason === 'ProgressDeadlineExceeded' ? progress : undefined;
}

/** A controller's own word that it has failed: it cannot create pods, or its Job has given up. */
export function declaredFailure(patient: Patient): { object: Workload; condition: Condition } | undefined {
  const objects = [...(patient.workload ? [patient.workload] : []), ...openRuns(patient)];
  return objects.flatMap((object) =>
    (object.conditions ?? [])
      .filter(({ type, status }) => status === 'True' && (type === 'ReplicaFailure' || type === 'Failed'))
      .map((condition) => ({ object, condition })),
  )[0];
}

export function isAbnormal(patient: Patient): boolean {
  const { desired, ready } = patient.workload ?? {};
  const isShort = desired !== undefined && ready !== undefined && ready < desired;
  return isShort || patient.ailing.length > 0 || Boolean(missedDeadline(patient) ?? declaredFailure(patient));
}

/** It should be serving, and nothing is. A pod that is Ready between two crashes does not count as serving. */
export function isDown({ workload, pods, ailing }: Patient): boolean {
  if (!workload?.desired) return false;
  return pods.length > 0 ? ailing.length === pods.length : workload.ready === 0;
}

export function troubleOfNode({ conditions }: Node): Condition | undefined {
  return conditions?.find(({ type, status }) =>
    type === 'Ready' ? status !== 'True' : status === 'True' && /Pressure$|^NetworkUnavailable$/.test(type),
  );
}
