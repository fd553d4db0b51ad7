// Compares a pod's spec with a node, as the scheduler does. What is not known is assumed to fit.
import { type LabelSelector, matchesSelector, type Node, type PodSpec, type Taint } from '@dod/cluster';
import { parseQuantity } from '@dod/procedures';
import { getEffectivePodResource } from './resource-requests.ts';

export const CONTROL_PLANE_LABEL_PATTERN = /node-role\.kubernetes\.io\/(?:control-plane|master)/;
const CORDON: Taint = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };

export const isControlPlane = ({ labels = {}, taints = [] }: Node): boolean =>
  labels['kubernetes.io/role'] === 'master' ||
  [...Object.keys(labels), ...taints.map(({ key }) => key)].some((key) => CONTROL_PLANE_LABEL_PATTERN.test(key));

export const matchesNodeSelector = ({ nodeSelector = {} }: PodSpec, { labels }: Node): boolean =>
  !labels || Object.entries(nodeSelector).every(([key, value]) => labels[key] === value);

export function matchesNodeAffinity({ nodeAffinity }: PodSpec, { name, labels }: Node): boolean {
  if (!labels || !nodeAffinity?.length) return true;
  const facts: Record<string, string> = { ...labels, 'metadata.name': name };
  const holds = (term: LabelSelector[number]): boolean => {
    const excess = Number(facts[term.key]) - Number(term.values[0]);
    return { Gt: excess > 0, Lt: excess < 0 }[term.operator] ?? matchesSelector([term], facts);
  };
  return nodeAffinity.some((terms) => terms.every(holds));
}

const tolerates = ({ tolerations = [] }: PodSpec, taint: Taint): boolean =>
  tolerations.some(
    ({ key, operator, value, effect }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === 'Exists' || !key || (value ?? '') === (taint.value ?? '')),
  );

export const isBlockedByCordon = (spec: PodSpec, node: Node): boolean =>
  Boolean(node.cordoned) && !tolerates(spec, CORDON);

/** The taints that keep the pod off, besides the one that comes with a cordon. */
export const listBlockingTaints = (spec: PodSpec, { taints = [] }: Node): Taint[] =>
  taints.filter((taint) => taint.effect !== 'PreferNoSchedule' && taint.key !== CORDON.key && !tolerates(spec, taint));

/** The resources of which the pod requests more than the node has left. */
export function listInsufficientResources(spec: PodSpec, { allocatable, requested }: Node): string[] {
  if (!allocatable) return [];
  const wanted = new Set(spec.containers.flatMap(({ requests, limits }) => Object.keys({ ...requests, ...limits })));
  return [...wanted].filter(
    (resource) =>
      getEffectivePodResource(spec, 'requests', resource) >
      parseQuantity(allocatable[resource] ?? '0') - parseQuantity(requested?.[resource] ?? '0'),
  );
}

export const listHostPorts = (spec: PodSpec | undefined): string[] =>
  (spec?.containers ?? [])
    .flatMap(({ ports = [] }) => ports)
    .flatMap(({ hostPort, protocol }) => (hostPort ? [`${hostPort}/${protocol}`] : []));
