// The one thing that keeps a pod off the nodes: from the scheduler's message, and from its spec against the nodes.
import { claimsOf, type Node, type Pod, type PodSpec } from '@dod/cluster';
import type { Scene } from '../../analyzer.ts';
import { troubleOfNode } from '../../signs/abnormal.ts';
import * as fit from '../../signs/node-fit.ts';
import { type Filter, isUnplaced, type Reason, reasonsIn, refusalOf, wasRefused } from './refusal.ts';

export interface Obstacle {
  /** `sick-node`: the nodes that would take the pod are themselves at fault. */
  is: Exclude<Filter, 'labels'> | 'selector' | 'affinity' | 'sick-node';
  confidence: number;
  /** The nodes that it holds for, where they are known. */
  nodes: Node[];
  /** What is short, such as cpu. */
  resource?: string | undefined;
  /** The scheduler's words for it. */
  said?: string | undefined;
}
type Found = Omit<Obstacle, 'confidence' | 'said'>;

const isOpen = (spec: PodSpec, node: Node): boolean =>
  !fit.isCordonedTo(spec, node) && fit.repellingTaints(spec, node).length === 0;

const eligible = (spec: PodSpec, nodes: Node[]): Node[] =>
  nodes.filter((node) => fit.fitsSelector(spec, node) && fit.fitsAffinity(spec, node));

/** Why no node is both wanted by the pod and open to it, if none is. */
function barrier(spec: PodSpec, nodes: Node[]): Found | undefined {
  if (nodes.length === 0) return undefined;
  if (!nodes.some((node) => fit.fitsSelector(spec, node))) return { is: 'selector', nodes };
  const wanted = eligible(spec, nodes);
  if (wanted.length === 0) return { is: 'affinity', nodes };
  if (wanted.some((node) => isOpen(spec, node))) return undefined;

  const workers = wanted.filter((node) => !fit.isControlPlane(node));
  const meant = workers.length > 0 ? workers : wanted;
  // Kubernetes taints a sick node itself. One that someone has also reserved would not have taken the pod anyway.
  const unreserved = meant.filter((node) =>
    fit.repellingTaints(spec, node).every(({ key }) => troubleOfNode(node) && key.startsWith('node.kubernetes.io/')),
  );
  const cordoned = unreserved.filter((node) => !troubleOfNode(node));
  if (cordoned.length > 0) return { is: 'cordon', nodes: cordoned };
  return unreserved.length > 0 ? { is: 'sick-node', nodes: unreserved } : { is: 'taint', nodes: meant };
}

function resourceIn({ words }: Reason): string {
  return /Insufficient (\S+)/.exec(words)?.[1] ?? (words.includes('pods') ? 'pods' : 'attachable-volumes');
}

function fromReason(reason: Reason, spec: PodSpec, nodes: Node[]): Found {
  const { filter } = reason;
  const open = eligible(spec, nodes).filter((node) => isOpen(spec, node));
  if (filter === 'resource') return { is: filter, nodes: open, resource: resourceIn(reason) };
  if (filter !== 'labels' && filter !== 'taint' && filter !== 'cordon') return { is: filter, nodes: open };

  // These three come first, so the nodes that the pod was never meant for are counted under them too.
  const found = barrier(spec, nodes);
  if (found) return found;
  if (filter !== 'labels') return { is: filter, nodes: [] };
  const hasSelector = Object.keys(spec.nodeSelector ?? {}).length > 0;
  const isSelectorMet = nodes.some((node) => node.labels && fit.fitsSelector(spec, node));
  return { is: hasSelector && !isSelectorMet ? 'selector' : 'affinity', nodes };
}

/** For when the scheduler's message is gone. */
function fromSpec(pod: Pod, spec: PodSpec, nodes: Node[], scene: Scene): Obstacle | undefined {
  const found = barrier(spec, nodes);
  if (found) return { ...found, confidence: 0.9 };
  const open = eligible(spec, nodes).filter((node) => isOpen(spec, node));
  const [first] = open;
  if (!first) return undefined;
  if (open.every((node) => fit.shortages(spec, node).length > 0)) {
    return { is: 'resource', nodes: open, resource: fit.shortages(spec, first)[0], confidence: 0.85 };
  }

  const pods = scene.listed('Pod', pod.namespace) ?? [];
  const eachHolds = (test: (other: Pod) => boolean): boolean => {
    const taken = new Set(pods.filter(test).map(({ node }) => node));
    return open.every(({ name }) => taken.has(name));
  };
  const ports = fit.hostPortsOf(spec);
  if (eachHolds((other) => fit.hostPortsOf(other.spec).some((port) => ports.includes(port)))) {
    return { is: 'port', nodes: open, confidence: 0.85 };
  }
  if (claimsOf(pod).length > 0) return undefined;
  if (spec.podAntiAffinity?.length !== 0 && pod.owner && eachHolds(({ owner }) => owner?.name === pod.owner?.name)) {
    return { is: 'anti-affinity', nodes: open, confidence: 0.7 };
  }
  // It was refused although all that can be seen fits, which leaves the rule that `describe` does not print.
  const isRestKnown = open.every(({ taints, requested }) => taints && requested);
  return isRestKnown && !spec.nodeAffinity ? { is: 'affinity', nodes, confidence: 0.5 } : undefined;
}

export function obstacleOf(pod: Pod, scene: Scene): Obstacle | undefined {
  if (!isUnplaced(pod) || !wasRefused(pod, scene)) return undefined;
  const nodes = scene.listed('Node', undefined) ?? [];
  const reasons = reasonsIn(refusalOf(pod, scene)?.message ?? '');
  const [closest] = reasons;
  if (!closest) return pod.spec && fromSpec(pod, pod.spec, nodes, scene);
  const found = fromReason(closest, pod.spec ?? { containers: [] }, nodes);
  const said = reasons.find(({ filter }) => filter === found.is) ?? closest;
  // Only the nodes can tell whether the ones that the pod asks for are among the tainted and the cordoned.
  const isDoubtful = closest.filter === 'labels' && reasons.length > 1 && nodes.length === 0;
  return { ...found, confidence: isDoubtful ? 0.7 : 0.95, said: said.words };
}
