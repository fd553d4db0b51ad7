import { type Kind, type ObjectRef, type ObjectsByKind, type Pod, toObjectKey } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { findNodeFaults, type NodeFault } from '../../checks/node-faults.ts';
import { listFailingContainers } from '../../checks/pod-health.ts';
import { isWorkloadAbnormal } from '../../checks/workload-health.ts';
import { getWorkloadRef, groupByWorkload } from '../../checks/workloads.ts';
import * as messages from '../../messages/nodes.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, Workload } from '../../types/index.ts';
import { findSchedulingObstacle } from '../scheduling/obstacle.ts';
import { isUnscheduled } from '../scheduling/scheduler-message.ts';

function isAffectedByFault(pod: Pod, { cause }: NodeFault, now: Date): boolean {
  if (cause === 'node-pressure') return pod.reason === 'Evicted' && !/exceeds the/.test(pod.message ?? '');
  if (pod.phase === 'Succeeded' || pod.phase === 'Failed') return false;
  // A pod that cannot be pulled or created has a fault of its own, which no Service is part of.
  return cause !== 'kube-proxy-down' || listFailingContainers(pod, now).every(({ stage }) => stage === 'exit');
}

/** When the target is a node, workloads are read only if the node proves to be unhealthy. */
function listWorkloads({ scope, allWorkloads, listed, now }: ClusterSnapshot): Workload[] {
  if (scope.target?.kind !== 'Node') return allWorkloads;
  const all = <K extends Kind>(kind: K): ObjectsByKind[K][] => listed(kind, scope.namespace) ?? [];
  return groupByWorkload(all('Job'), all('ReplicaSet'), all('Pod'), now);
}

/** The workloads with a pod on the node, even one that is stuck terminating, and those with nowhere else to go. */
function findAffectedWorkloads(
  fault: NodeFault,
  inScope: Workload[],
  waiting: Map<ObjectRef, string[]>,
  snapshot: ClusterSnapshot,
): ObjectRef[] {
  const { now } = snapshot;
  const pods = snapshot.listed('Pod', snapshot.scope.namespace) ?? [];
  const hurt = pods.filter((pod) => pod.node === fault.node && isAffectedByFault(pod, fault, now)).map(toObjectKey);
  const failsElsewhere = ({ unhealthy }: Workload): boolean =>
    unhealthy.some((pod) => pod.node !== fault.node && listFailingContainers(pod, now).length > 0);
  // Evicted pods stay listed after their workload recovers, so only abnormal workloads count.
  return (fault.cause === 'node-pressure' ? inScope.filter(isWorkloadAbnormal) : inScope)
    .filter((one) => hurt.some((key) => one.ownedKeys.has(key)) || waiting.get(one.resource)?.includes(fault.node))
    .filter((one) => !failsElsewhere(one))
    .map(getWorkloadRef);
}

function analyze(snapshot: ClusterSnapshot): Hypothesis[] {
  const faults = findNodeFaults(snapshot);
  if (faults.length === 0) return [];
  const waiting = new Map(
    snapshot.candidates.map(({ resource, unhealthy }) => {
      const pod = unhealthy.find(isUnscheduled);
      const obstacle = pod && findSchedulingObstacle(pod, snapshot);
      return [resource, obstacle?.is === 'unhealthy-node' ? obstacle.nodes.map(({ name }) => name) : []];
    }),
  );
  const inScope = listWorkloads(snapshot);
  return faults.flatMap((fault) => {
    const affects = [
      ...findAffectedWorkloads(fault, inScope, waiting, snapshot),
      ...(fault.workload ? [fault.workload] : []),
    ];
    const isAsked = snapshot.nodes.some(({ name }) => name === fault.node);
    // Whoever recorded a stopped daemon on a node meant it as part of the incident.
    if (affects.length === 0 && !isAsked && !fault.unit) return [];
    return {
      cause: fault.cause,
      resource: { kind: 'Node', name: fault.node },
      certainty: affects.length > 0 || isAsked ? fault.certainty : 'strong',
      rootCause: messages.nodeUnhealthyMessage(fault),
      evidence: quoteEvidence(fault.from, fault.message),
      advice: [{ action: messages.adviseRepairNode(fault), kubectl: `describe node/${fault.node}` }],
      affects,
    };
  });
}

/** It offers no fix: the repair is on the machine, and a cordon would only hide the fault. */
export const unhealthyNodeAnalyzer: Analyzer = {
  scopeKinds({ scope, candidates, abnormalNodes }) {
    if (scope.target?.kind === 'Node') return abnormalNodes.length > 0 ? ['Pod', 'ReplicaSet', 'Job'] : [];
    return candidates.length > 0 ? ['Node'] : [];
  },
  analyze,
};
