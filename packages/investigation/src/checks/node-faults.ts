// Finds what is wrong with each node, from the most direct evidence available.

import { findCondition, type Node, type Pod } from '@dod/cluster';
import type { Certainty, ClusterSnapshot, StatusMessage } from '../types/index.ts';
import { listStoppedDaemons, type NodeDaemon, type NodeDaemonState } from './node-daemons.ts';
import { findBadNodeCondition } from './workload-health.ts';

export interface NodeFault extends StatusMessage, Partial<Pick<NodeDaemonState, 'unit' | 'workload'>> {
  node: string;
  cause: 'kubelet-down' | 'runtime-down' | 'kube-proxy-down' | 'node-not-ready' | 'node-pressure';
  certainty: Certainty;
  /** The node condition that shows it. */
  condition?: string;
}

const RUNTIME_DOWN = /container runtime (?:is down|status check|not ready)|PLEG is not healthy/i;
const RUNTIME_SOCKET = /dial unix \S{0,100}(?:containerd|crio|cri-dockerd|docker(?:shim)?)\.sock/;

function fromConditions(node: Node): NodeFault[] {
  const ready = findCondition(node, 'Ready');
  const condition = ready && ready.status !== 'True' ? ready : findBadNodeCondition(node);
  if (!condition) return [];
  const message = condition.message ?? condition.reason ?? condition.type;
  const fault = { node: node.name, from: node, message, condition: condition.type, certainty: 'confirmed' as const };
  if (condition.type.endsWith('Pressure')) return [{ ...fault, cause: 'node-pressure' }];
  if (condition.status === 'Unknown') return [{ ...fault, cause: 'kubelet-down' }];
  return [{ ...fault, cause: RUNTIME_DOWN.test(message) ? 'runtime-down' : 'node-not-ready' }];
}

/** A pod's events reveal faults of its node, even to an identity that may not read nodes. */
function fromPod(pod: Pod, nodes: Map<string, Node>, snapshot: ClusterSnapshot): NodeFault[] {
  const event = snapshot.eventsOf(pod)?.at(-1);
  if (!pod.node || !event) return [];
  const fault = { node: pod.node, from: event, message: event.message };
  const node = nodes.get(pod.node);
  const ready = node && findCondition(node, 'Ready');
  const hasRecovered = ready?.status === 'True' && ready.since && event.lastSeen && ready.since > event.lastSeen;
  if (RUNTIME_SOCKET.test(event.message) && !hasRecovered)
    return [{ ...fault, cause: 'runtime-down', certainty: 'strong' }];
  return event.reason === 'NodeNotReady' && !ready ? [{ ...fault, cause: 'kubelet-down', certainty: 'likely' }] : [];
}

/** One for each node that has any. */
export function findNodeFaults(snapshot: ClusterSnapshot): NodeFault[] {
  const nodes = new Map((snapshot.listed('Node', undefined) ?? []).map((node) => [node.name, node]));
  const daemon = (name: NodeDaemon, cause: NodeFault['cause']): NodeFault[] =>
    listStoppedDaemons(snapshot, name).map((state) => ({ ...state, cause, certainty: 'confirmed' }));
  const declared = [...nodes.values()].flatMap(fromConditions);
  const isVague = ({ cause }: NodeFault): boolean => cause === 'node-not-ready' || cause === 'node-pressure';

  // The deepest first: a kubelet exits when it has no runtime, and a dead node's kube-proxy is not ready either.
  const faults = [
    ...daemon('runtime', 'runtime-down'),
    ...daemon('kubelet', 'kubelet-down'),
    ...declared.filter((fault) => !isVague(fault)),
    ...snapshot.candidates.flatMap(({ unhealthy }) => unhealthy.flatMap((pod) => fromPod(pod, nodes, snapshot))),
    ...declared.filter(isVague),
    ...daemon('kube-proxy', 'kube-proxy-down'),
  ];
  return [...new Map(faults.reverse().map((fault) => [fault.node, fault])).values()].reverse();
}
