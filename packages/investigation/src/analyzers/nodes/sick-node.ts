import { type Kind, keyOf, type Objects, type Pod, type Ref } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { isAbnormal } from '../../signs/abnormal.ts';
import { failingContainers } from '../../signs/health.ts';
import { groupPatients, type Patient } from '../../stages/patients.ts';
import * as words from '../../words/nodes.ts';
import { obstacleOf } from '../scheduling/obstacle.ts';
import { isUnplaced } from '../scheduling/refusal.ts';
import { type NodeFault, nodeFaults } from './faults.ts';

function suffers(pod: Pod, { cause }: NodeFault, now: Date): boolean {
  if (cause === 'node-pressure') return pod.reason === 'Evicted' && !/exceeds the/.test(pod.message ?? '');
  if (pod.phase === 'Succeeded' || pod.phase === 'Failed') return false;
  // A pod that cannot be pulled or created has a fault of its own, which no Service is part of.
  return cause !== 'kube-proxy-down' || failingContainers(pod, now).every(({ symptom }) => symptom === 'exit');
}

/** When a node is asked about, the workloads are read only once it has proved to be sick. */
function workloadsIn({ scope, neighbours, listed, now }: Scene): Patient[] {
  if (scope.target?.kind !== 'Node') return neighbours;
  const all = <K extends Kind>(kind: K): Objects[K][] => listed(kind, scope.namespace) ?? [];
  return groupPatients(all('Job'), all('ReplicaSet'), all('Pod'), now);
}

/** The workloads with a pod on the node, even one that is stuck terminating, and those with nowhere else to go. */
function victimsOf(fault: NodeFault, workloads: Patient[], waiting: Map<Ref, string[]>, scene: Scene): Ref[] {
  const { now } = scene;
  const pods = scene.listed('Pod', scene.scope.namespace) ?? [];
  const hurt = pods.filter((pod) => pod.node === fault.node && suffers(pod, fault, now)).map(keyOf);
  const failsElsewhere = ({ ailing }: Patient): boolean =>
    ailing.some((pod) => pod.node !== fault.node && failingContainers(pod, now).length > 0);
  // The remains of an eviction outlive its harm.
  return (fault.cause === 'node-pressure' ? workloads.filter(isAbnormal) : workloads)
    .filter((one) => hurt.some((key) => one.members.has(key)) || waiting.get(one.resource)?.includes(fault.node))
    .filter((one) => !failsElsewhere(one))
    .map(({ resource }) => resource);
}

function analyze(scene: Scene): Hypothesis[] {
  const faults = nodeFaults(scene);
  if (faults.length === 0) return [];
  const waiting = new Map(
    scene.suspects.map(({ resource, ailing }) => {
      const pod = ailing.find(isUnplaced);
      const obstacle = pod && obstacleOf(pod, scene);
      return [resource, obstacle?.is === 'sick-node' ? obstacle.nodes.map(({ name }) => name) : []];
    }),
  );
  const workloads = workloadsIn(scene);
  return faults.flatMap((fault) => {
    const affects = [...victimsOf(fault, workloads, waiting, scene), ...(fault.workload ? [fault.workload] : [])];
    const isAsked = scene.nodes.some(({ name }) => name === fault.node);
    // Whoever recorded a stopped daemon on a node meant it as part of the incident.
    if (affects.length === 0 && !isAsked && !fault.unit) return [];
    return [
      {
        cause: fault.cause,
        resource: { kind: 'Node', name: fault.node },
        confidence: affects.length > 0 || isAsked ? fault.confidence : 0.85,
        rootCause: words.sickNode(fault),
        evidence: quote(fault.from, fault.message),
        advice: [{ action: words.repair(fault), kubectl: `describe node/${fault.node}` }],
        affects,
      },
    ];
  });
}

/** It offers no fix: the repair is on the machine, and a cordon would only hide the fault. */
export const sickNode: Analyzer = {
  surveys({ scope, suspects, suspectNodes }) {
    if (scope.target?.kind === 'Node') return suspectNodes.length > 0 ? ['Pod', 'ReplicaSet', 'Job'] : [];
    return suspects.length > 0 ? ['Node'] : [];
  },
  analyze,
};
