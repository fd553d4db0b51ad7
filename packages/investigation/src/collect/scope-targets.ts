import {
  type Kind,
  type LabelSelector,
  listClaimNames,
  matchesSelector,
  type Node,
  parseLabelSelector,
  toObjectKey,
  WORKLOAD_KINDS,
} from '@dod/cluster';
import { listPodLabelSets } from '../checks/workloads.ts';
import type { InvestigationScope, ListedObjectsLookup, Workload } from '../types/index.ts';

export const INVENTORY_KINDS: Kind[] = ['Pod', 'ReplicaSet', ...WORKLOAD_KINDS, 'Service'];

const SELECTING_KINDS: Kind[] = ['PodDisruptionBudget', 'HorizontalPodAutoscaler', 'Ingress', 'NetworkPolicy'];

/** The lists that it takes to find what is in scope, and what that depends on. */
export function listKindsToRead({ namespace, target }: InvestigationScope): Kind[] {
  if (target?.kind === 'Node') return ['Node'];
  return [
    ...INVENTORY_KINDS,
    ...(namespace ? SELECTING_KINDS.filter((kind) => kind === target?.kind) : (['Node'] as const)),
  ];
}

export function findTargetNodes({ target }: InvestigationScope, nodes: Node[]): Node[] {
  if (!target) return nodes;
  const named = nodes.filter(({ name }) => name === target.name.toLowerCase());
  return named.length > 0 ? named : nodes.filter(({ addresses }) => addresses?.includes(target.name));
}

/** The workloads that a target refers to. Undefined when there is no such object. */
export function findTargetWorkloads(
  { namespace, target }: InvestigationScope,
  all: Workload[],
  listed: ListedObjectsLookup,
): Workload[] | undefined {
  if (!target) return all;
  const { kind, name } = target;
  const where = (test: (workload: Workload) => unknown): Workload[] | undefined => {
    const found = all.filter(test);
    return found.length > 0 ? found : undefined;
  };
  const owning = (ref: { kind: string; name: string }): Workload[] | undefined =>
    where(({ ownedKeys }) => ownedKeys.has(toObjectKey({ ...ref, namespace })));
  const selectedBy = (selector: LabelSelector | null | undefined): Workload[] =>
    all.filter(
      (workload) => selector && listPodLabelSets(workload).some((labels) => matchesSelector(selector, labels)),
    );
  const byName = (): Workload[] | undefined =>
    where(({ resource }) => resource.name === name) ??
    where((workload) =>
      listPodLabelSets(workload).some((labels) => (labels.app ?? labels['app.kubernetes.io/name']) === name),
    );

  if (target.isSelector) {
    const selected = selectedBy(parseLabelSelector(name));
    return selected.length > 0 ? selected : undefined;
  }

  switch (kind) {
    case 'Service':
    case 'PodDisruptionBudget': {
      const object = listed(kind, namespace)?.find((one) => one.name === name);
      // An alert's `service` label is often just the name of an application.
      return object ? selectedBy(object.selector) : byName();
    }
    case 'NetworkPolicy': {
      const object = listed(kind, namespace)?.find((one) => one.name === name);
      return object && selectedBy(object.selector);
    }
    case 'Ingress': {
      const object = listed(kind, namespace)?.find((one) => one.name === name);
      const services = listed('Service', namespace)?.filter((one) =>
        object?.routes?.some(({ service }) => service === one.name),
      );
      return object && [...new Set(services?.flatMap(({ selector }) => selectedBy(selector)))];
    }
    case 'HorizontalPodAutoscaler': {
      const object = listed(kind, namespace)?.find((one) => one.name === name);
      return object && ((object.target && owning(object.target)) ?? []);
    }
    case 'PersistentVolumeClaim':
      return all.filter(({ pods }) => pods.some((pod) => listClaimNames(pod).includes(name)));
    case 'ResourceQuota':
      return [];
    default:
      return (
        (target.pod ? owning({ kind: 'Pod', name: target.pod }) : undefined) ??
        (kind === 'Workload' ? byName() : owning({ kind, name }))
      );
  }
}
