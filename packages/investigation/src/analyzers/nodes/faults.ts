// What is wrong with each node, from the best witness that there is.
import { conditionOf, type Node, type Pod } from '@dod/cluster';
import type { Scene } from '../../analyzer.ts';
import { troubleOfNode } from '../../signs/abnormal.ts';
import type { Complaint } from '../../signs/complaint.ts';
import { type Daemon, type DaemonState, stopped } from './daemons.ts';

export interface NodeFault extends Complaint, Partial<Pick<DaemonState, 'unit' | 'workload'>> {
  node: string;
  cause: 'kubelet-down' | 'runtime-down' | 'kube-proxy-down' | 'node-not-ready' | 'node-pressure';
  confidence: number;
  /** The node condition that shows it. */
  condition?: string;
}

const RUNTIME_DOWN = /container runtime (?:is down|status check|not ready)|PLEG is not healthy/i;
const RUNTIME_SOCKET = /dial unix \S{0,100}(?:containerd|crio|cri-dockerd|docker(?:shim)?)\.sock/;

function fromConditions(node: Node): NodeFault[] {
  const ready = conditionOf(node, 'Ready');
  const trouble = ready && ready.status !== 'True' ? ready : troubleOfNode(node);
  if (!trouble) return [];
  const message = trouble.message ?? trouble.reason ?? trouble.type;
  const fault = { node: node.name, from: node, message, condition: trouble.type, confidence: 0.95 };
  if (trouble.type.endsWith('Pressure')) return [{ ...fault, cause: 'node-pressure' }];
  if (trouble.status === 'Unknown') return [{ ...fault, cause: 'kubelet-down' }];
  return [{ ...fault, cause: RUNTIME_DOWN.test(message) ? 'runtime-down' : 'node-not-ready' }];
}

/** A pod's events tell of its node, even to an identity that may not read nodes. */
function fromPod(pod: Pod, nodes: Map<string, Node>, scene: Scene): NodeFault[] {
  const event = scene.eventsOf(pod)?.at(-1);
  if (!pod.node || !event) return [];
  const fault = { node: pod.node, from: event, message: event.message };
  const node = nodes.get(pod.node);
  const ready = node && conditionOf(node, 'Ready');
  const hasRecovered = ready?.status === 'True' && ready.since && event.lastSeen && ready.since > event.lastSeen;
  if (RUNTIME_SOCKET.test(event.message) && !hasRecovered)
    return [{ ...fault, cause: 'runtime-down', confidence: 0.85 }];
  return event.reason === 'NodeNotReady' && !ready ? [{ ...fault, cause: 'kubelet-down', confidence: 0.7 }] : [];
}

/** One for each node that has any. */
export function nodeFaults(scene: Scene): NodeFault[] {
  const nodes = new Map((scene.listed('Node', undefined) ?? []).map((node) => [node.name, node]));
  const daemon = (name: Daemon, cause: NodeFault['cause']): NodeFault[] =>
    stopped(scene, name).map((state) => ({ ...state, cause, confidence: 0.95 }));
  const declared = [...nodes.values()].flatMap(fromConditions);
  const isVague = ({ cause }: NodeFault): boolean => cause === 'node-not-ready' || cause === 'node-pressure';

  // The deepest first: a kubelet exits when it has no runtime, and a dead node's kube-proxy is not ready either.
  const faults = [
    ...daemon('runtime', 'runtime-down'),
    ...daemon('kubelet', 'kubelet-down'),
    ...declared.filter((fault) => !isVague(fault)),
    ...scene.suspects.flatMap(({ ailing }) => ailing.flatMap((pod) => fromPod(pod, nodes, scene))),
    ...declared.filter(isVague),
    ...daemon('kube-proxy', 'kube-proxy-down'),
  ];
  return [...new Map(faults.reverse().map((fault) => [fault.node, fault])).values()].reverse();
}
