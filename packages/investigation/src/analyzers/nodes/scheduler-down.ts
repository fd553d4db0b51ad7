import type { Pod } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { listDaemonStates } from '../../checks/node-daemons.ts';
import { isControlPlane } from '../../checks/pod-node-fit.ts';
import { getWorkloadRef } from '../../checks/workloads.ts';
import * as messages from '../../messages/nodes.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis } from '../../types/index.ts';
import { isIgnoredByScheduler, usesDefaultScheduler } from '../scheduling/never-scheduled.ts';
import { isUnscheduled, wasUnschedulable } from '../scheduling/scheduler-message.ts';

/** Finds a pod that waits for the default scheduler, if that scheduler has handled no newer pod. */
function findIgnoredPod(snapshot: ClusterSnapshot): Pod | undefined {
  const ignored = snapshot.candidates.flatMap(
    ({ unhealthy }) =>
      unhealthy.findLast((pod) => usesDefaultScheduler(pod) && isIgnoredByScheduler(pod, snapshot)) ?? [],
  );
  const [pod] = ignored;
  // One workload alone may name another scheduler, which `describe` does not show.
  if (!pod || (ignored.length === 1 && pod.spec?.scheduler === undefined)) return undefined;
  const hasWorkedSince = snapshot
    .listed('Pod', snapshot.scope.namespace)
    ?.some(
      (other) =>
        Number(other.createdAt) > Number(pod.createdAt) &&
        other.owner?.kind !== 'Node' &&
        (other.node || wasUnschedulable(other, snapshot)),
    );
  return hasWorkedSince ? undefined : pod;
}

function analyze(snapshot: ClusterSnapshot): Hypothesis[] {
  const states = listDaemonStates(snapshot, 'kube-scheduler');
  // One running scheduler is enough, since the others are only standbys.
  if (states.some(({ isRunning }) => isRunning)) return [];
  const [state] = states;
  const pod = findIgnoredPod(snapshot);
  const nodes = snapshot.listed('Node', undefined) ?? [];
  const node = state?.node ?? (pod && (nodes.length === 1 ? nodes[0] : nodes.find(isControlPlane))?.name);
  if (!node) return [];
  const waiting = snapshot.candidates.filter(({ unhealthy }) =>
    unhealthy.some((one) => isUnscheduled(one) && usesDefaultScheduler(one)),
  );
  return [
    {
      cause: 'scheduler-down',
      resource: { kind: 'Node', name: node },
      certainty: state ? 'confirmed' : 'strong',
      rootCause: messages.schedulerDownMessage(node, state?.message),
      evidence: [...quoteEvidence(state?.from, state?.message), ...quoteEvidence(pod, pod?.phase)],
      advice: [
        { action: messages.adviseStartScheduler(node), kubectl: 'get lease kube-scheduler -n kube-system -o yaml' },
      ],
      affects: [...waiting.map(getWorkloadRef), ...states.flatMap(({ workload }) => workload ?? [])],
    },
  ];
}

/** Where no control-plane node can be seen, the waiting workloads are reported as `never-scheduled` instead. */
export const schedulerDownAnalyzer: Analyzer = { analyze };
