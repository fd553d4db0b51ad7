import { type CustomResource, type ObjectRef, toObjectKey } from '@dod/cluster';
import { listConfigReferences } from '../checks/config-references.ts';
import type { ClusterSnapshot, CustomResourceGraph, CustomResourceProblem, Workload } from '../types/index.ts';
import { isFailingOrStuck } from './custom-resource-health.ts';
import { listOperatorWrittenSecrets } from './spec-references.ts';

/** These sum up a resource's health, so they go bad whenever its pods do. */
const SUMMARY_FIELD =
  /^(?:\w*Ready|Available|Healthy|Degraded|Released|Stalled|Remediated|phase|state|health(?:\.status)?)$/;

export const isSummaryProblem = ({ field }: CustomResourceProblem): boolean => SUMMARY_FIELD.test(field);

/** The resources that report a fault only because this workload of theirs has one. */
export function listManagersFailingWithWorkload(
  workload: ObjectRef,
  { custom, findCandidate }: ClusterSnapshot,
): CustomResource[] {
  const candidate = findCandidate(workload);
  return (candidate ? custom.managersOf(candidate) : []).filter(
    (one) => isFailingOrStuck(custom.healthOf(one)) && custom.healthOf(one).problems.every(isSummaryProblem),
  );
}

/** The workloads whose pods have not started, and need a Secret that the resource should write. */
export function listWorkloadsAwaitingSecret(resource: CustomResource, workloads: Workload[]): Workload[] {
  const secrets = listOperatorWrittenSecrets(resource);
  if (secrets.length === 0) return [];
  return workloads.filter(({ unhealthy }) =>
    unhealthy.some(
      ({ namespace, phase, node, spec, statuses }) =>
        namespace === resource.namespace &&
        phase === 'Pending' &&
        node !== null &&
        !statuses?.some(({ state }) => state?.is === 'waiting' && /Image|CrashLoop/.test(state.reason ?? '')) &&
        listConfigReferences(spec).some(({ kind, name }) => kind === 'Secret' && secrets.includes(name)),
    ),
  );
}

/** The workloads that a resource scales, or sends requests to. */
export function listScaledOrRoutedWorkloads(
  resource: CustomResource,
  { custom, graph, findWorkload, listed }: Pick<ClusterSnapshot, 'custom' | 'graph' | 'findWorkload' | 'listed'>,
): Workload[] {
  return custom.referencesOf(resource).flatMap((reference) => {
    if (reference.kind !== 'Service') return findWorkload(reference) ?? [];
    const service = listed('Service', reference.namespace)?.find((one) => toObjectKey(one) === toObjectKey(reference));
    return service ? graph.serversOf(service) : [];
  });
}

/** The workloads that a resource owns, deploys, scales or holds up. */
export function listCustomResourceWorkloads(
  resource: CustomResource,
  custom: CustomResourceGraph,
  workloads: Workload[],
): Workload[] {
  const referenced = new Set(custom.referencesOf(resource).map(toObjectKey));
  const blocked = new Set(listWorkloadsAwaitingSecret(resource, workloads));
  return workloads.filter(
    (one) => blocked.has(one) || referenced.has(toObjectKey(one.resource)) || custom.managersOf(one).includes(resource),
  );
}
