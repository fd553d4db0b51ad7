// The one thing that keeps a pod off the nodes: from the scheduler's message, and from its spec against the nodes.

import { listClaimNames, type Node, type Pod, type PodSpec } from '@dod/cluster';
import * as fit from '../../checks/pod-node-fit.ts';
import { findBadNodeCondition } from '../../checks/workload-health.ts';
import type { Certainty, ClusterSnapshot } from '../../types/index.ts';
import {
  findSchedulerError,
  isUnscheduled,
  parseUnschedulableReasons,
  type SchedulerFilter,
  type UnschedulableReason,
  wasUnschedulable,
} from './scheduler-message.ts';

export interface SchedulingObstacle {
  /** `unhealthy-node` means that the nodes that would take the pod are themselves at fault. */
  is: Exclude<SchedulerFilter, 'labels'> | 'selector' | 'affinity' | 'unhealthy-node';
  certainty: Certainty;
  /** The nodes that it holds for, where they are known. */
  nodes: Node[];
  /** Everything that is short, such as cpu, with what most nodes lack first. */
  resources?: string[];
  /** The scheduler's own message about it. */
  reported?: string | undefined;
}
type Found = Omit<SchedulingObstacle, 'certainty' | 'reported'>;

const isOpen = (spec: PodSpec, node: Node): boolean =>
  !fit.isBlockedByCordon(spec, node) && fit.listBlockingTaints(spec, node).length === 0;

const filterEligibleNodes = (spec: PodSpec, nodes: Node[]): Node[] =>
  nodes.filter((node) => fit.matchesNodeSelector(spec, node) && fit.matchesNodeAffinity(spec, node));

/** Why no node is both wanted by the pod and open to it, if none is. */
function findNodeBarrier(spec: PodSpec, nodes: Node[]): Found | undefined {
  if (nodes.length === 0) return undefined;
  if (!nodes.some((node) => fit.matchesNodeSelector(spec, node))) return { is: 'selector', nodes };
  const wanted = filterEligibleNodes(spec, nodes);
  if (wanted.length === 0) return { is: 'affinity', nodes };
  if (wanted.some((node) => isOpen(spec, node))) return undefined;

  const workers = wanted.filter((node) => !fit.isControlPlane(node));
  const meant = workers.length > 0 ? workers : wanted;
  // Kubernetes taints an unhealthy node itself. A node with other taints would not have taken the pod anyway.
  const unreserved = meant.filter((node) =>
    fit
      .listBlockingTaints(spec, node)
      .every(({ key }) => findBadNodeCondition(node) && key.startsWith('node.kubernetes.io/')),
  );
  const cordoned = unreserved.filter((node) => !findBadNodeCondition(node));
  if (cordoned.length > 0) return { is: 'cordon', nodes: cordoned };
  return unreserved.length > 0 ? { is: 'unhealthy-node', nodes: unreserved } : { is: 'taint', nodes: meant };
}

function parseResourceName({ words }: UnschedulableReason): string {
  return /Insufficient (\S+)/.exec(words)?.[1] ?? (words.includes('pods') ? 'pods' : 'attachable-volumes');
}

function fromReasons({ filter }: UnschedulableReason, all: UnschedulableReason[], spec: PodSpec, nodes: Node[]): Found {
  const open = filterEligibleNodes(spec, nodes).filter((node) => isOpen(spec, node));
  if (filter === 'resource')
    return { is: filter, nodes: open, resources: all.filter((one) => one.filter === filter).map(parseResourceName) };
  if (filter !== 'labels' && filter !== 'taint' && filter !== 'cordon') return { is: filter, nodes: open };

  // These three come first, so the nodes that the pod was never meant for are counted under them too.
  const found = findNodeBarrier(spec, nodes);
  if (found) return found;
  if (filter !== 'labels') return { is: filter, nodes: [] };
  const hasSelector = Object.keys(spec.nodeSelector ?? {}).length > 0;
  const areNodesKnown =
    nodes.length > 0 && nodes.every((one) => one.labels && one.taints && one.cordoned !== undefined);
  // The nodes that it asks for may be among the tainted and the cordoned, or fail its affinity instead.
  const mayBeOther =
    Boolean(spec.nodeAffinity?.length) ||
    all.some((one) => one.filter !== 'labels' && !fit.CONTROL_PLANE_LABEL_PATTERN.test(one.words));
  if (!spec.nodeSelector && !spec.nodeAffinity?.length) return { is: 'other', nodes };
  if (hasSelector && !areNodesKnown && mayBeOther) return { is: 'other', nodes };
  const isSelectorMet = nodes.some((node) => node.labels && fit.matchesNodeSelector(spec, node));
  return { is: hasSelector && !isSelectorMet ? 'selector' : 'affinity', nodes };
}

/** Used when the scheduler's message has expired: compares the pod's spec with the nodes. */
function fromSpec(pod: Pod, spec: PodSpec, nodes: Node[], snapshot: ClusterSnapshot): SchedulingObstacle | undefined {
  const found = findNodeBarrier(spec, nodes);
  if (found) return { ...found, certainty: 'confirmed' };
  const open = filterEligibleNodes(spec, nodes).filter((node) => isOpen(spec, node));
  const [first] = open;
  if (!first) return undefined;
  if (open.every((node) => fit.listInsufficientResources(spec, node).length > 0)) {
    return { is: 'resource', nodes: open, resources: fit.listInsufficientResources(spec, first), certainty: 'strong' };
  }

  const pods = snapshot.listed('Pod', pod.namespace) ?? [];
  const eachHolds = (test: (other: Pod) => boolean): boolean => {
    const taken = new Set(pods.filter(test).map(({ node }) => node));
    return open.every(({ name }) => taken.has(name));
  };
  const ports = fit.listHostPorts(spec);
  if (eachHolds((other) => fit.listHostPorts(other.spec).some((port) => ports.includes(port)))) {
    return { is: 'port', nodes: open, certainty: 'strong' };
  }
  if (listClaimNames(pod).length > 0) return undefined;
  if (spec.podAntiAffinity?.length !== 0 && pod.owner && eachHolds(({ owner }) => owner?.name === pod.owner?.name)) {
    return { is: 'anti-affinity', nodes: open, certainty: 'likely' };
  }
  // It was refused although all that can be seen fits, which leaves the rule that `describe` does not print.
  const isRestKnown = open.every(({ taints, requested }) => taints && requested);
  return isRestKnown && !spec.nodeAffinity ? { is: 'affinity', nodes, certainty: 'possible' } : undefined;
}

export function findSchedulingObstacle(pod: Pod, snapshot: ClusterSnapshot): SchedulingObstacle | undefined {
  if (!isUnscheduled(pod) || !wasUnschedulable(pod, snapshot)) return undefined;
  const nodes = snapshot.listed('Node', undefined) ?? [];
  const reasons = parseUnschedulableReasons(findSchedulerError(pod, snapshot)?.message ?? '');
  const [closest] = reasons;
  if (!closest) return pod.spec && fromSpec(pod, pod.spec, nodes, snapshot);
  const found = fromReasons(closest, reasons, pod.spec ?? { containers: [] }, nodes);
  const reported = reasons
    .filter(({ filter }) => filter === found.is || (found.is === 'other' && closest.filter === 'labels'))
    .map(({ words }) => words);
  // Only the nodes can tell whether the ones that the pod asks for are among the tainted and the cordoned.
  const isDoubtful = closest.filter === 'labels' && reasons.length > 1 && nodes.length === 0;
  return { ...found, certainty: isDoubtful ? 'likely' : 'confirmed', reported: reported.join(', ') || closest.words };
}
