import { type Pod, type PodSpec, toObjectKey } from '@dod/cluster';
import { parseQuantity } from '@dod/procedures';
import type { Text } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { isPodUnreadyTooLong } from '../../checks/pod-health.ts';
import {
  isControlPlane,
  listBlockingTaints,
  listHostPorts,
  listInsufficientResources,
  matchesNodeSelector,
} from '../../checks/pod-node-fit.ts';
import { findLargestRequester, getRequestOrLimit } from '../../checks/resource-requests.ts';
import { formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/scheduling.ts';
import type {
  Analyzer,
  CandidateWorkload,
  Cause,
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
} from '../../types/index.ts';
import { analyzeEachCandidate } from '../analyze-each.ts';
import { blameWorkload, createChangedFieldFilter } from '../shared-fixes.ts';
import { findSchedulingObstacle, type SchedulingObstacle } from './obstacle.ts';
import { findSchedulerError, isUnscheduled } from './scheduler-message.ts';

interface ObstacleDetails extends Pick<HypothesisWithoutResource, 'cause' | 'advice' | 'fix'> {
  why: Text;
  /** The fields of a pod template whose change can bring it about. */
  fields: RegExp;
}

function describeRequest(spec: PodSpec, resource: string): messages.ContainerResourceRequest {
  const container = findLargestRequester(spec, resource);
  return {
    resource,
    container: container?.name,
    amount: container && getRequestOrLimit(container, 'requests', resource),
  };
}

function describeShortage({ resources = [], nodes }: SchedulingObstacle, spec: PodSpec): ObstacleDetails {
  // Freeing room does not help with what no node has at all, such as a GPU.
  const isAbsent = (name: string): boolean =>
    name.includes('/') &&
    nodes.length > 0 &&
    nodes.every(({ allocatable }) => allocatable && !parseQuantity(allocatable[name] ?? '0'));
  const resource = resources.find(isAbsent) ?? resources[0] ?? '';
  const others = resources.filter((one) => one !== resource).map((one) => describeRequest(spec, one));
  const [largest] = nodes
    .flatMap(({ allocatable }) => allocatable?.[resource] ?? [])
    .sort((one, other) => parseQuantity(other) - parseQuantity(one));
  return {
    cause: `insufficient-${resource === 'cpu' || resource === 'memory' ? resource : 'resource'}`,
    why: messages.resourceShortageMessage(describeRequest(spec, resource), largest, others),
    advice: [{ action: messages.adviseFreeNodeResource(resource), kubectl: 'describe nodes' }],
    fields:
      { cpu: /^(?:requests|limits)\.cpu/, memory: /^(?:requests|limits)\.memory/ }[resource] ??
      /^(?:requests|limits)\./,
  };
}

function describeCordon({ nodes }: SchedulingObstacle, spec: PodSpec): ObstacleDetails {
  const details = {
    cause: 'node-cordoned' as const,
    why: messages.nodesCordonedMessage(nodes),
    fields: /^(?:nodeSelector|affinity)/,
  };
  const [node] = nodes;
  if (!node) return { ...details, advice: [{ action: messages.UNCORDON_ADVICE, kubectl: 'get nodes' }] };
  // Several cordoned nodes suggest maintenance, so a person must choose which to uncordon.
  const isSoleObstacle =
    nodes.length === 1 && !isControlPlane(node) && listInsufficientResources(spec, node).length === 0;
  return {
    ...details,
    advice: [{ action: messages.UNCORDON_ADVICE, kubectl: `uncordon ${node.name}`, risk: messages.UNCORDON_RISK }],
    fix: isSoleObstacle ? [{ type: 'uncordon', target: { kind: 'Node', name: node.name } }] : [],
  };
}

/** Claims and unhealthy nodes have analyzers of their own. */
function describeObstacle(obstacle: SchedulingObstacle, pod: Pod): ObstacleDetails | undefined {
  const { nodes } = obstacle;
  const spec = pod.spec ?? { containers: [] };
  const showSpec = `get ${formatKubectlRef(pod)} -o yaml`;
  const showLabels = 'get nodes --show-labels';
  const details = (cause: Cause, why: Text, fields: RegExp, action: Text, kubectl: string): ObstacleDetails => ({
    cause,
    why,
    fields,
    advice: [{ action, kubectl }],
  });

  switch (obstacle.is) {
    case 'resource':
      return describeShortage(obstacle, spec);
    case 'cordon':
      return describeCordon(obstacle, spec);
    case 'selector': {
      const all = Object.entries(spec.nodeSelector ?? {});
      const unmet = all.filter(
        ([key, value]) => !nodes.some((node) => matchesNodeSelector({ ...spec, nodeSelector: { [key]: value } }, node)),
      );
      const why = messages.nodeSelectorUnmetMessage(unmet.length > 0 ? unmet : all);
      return details('node-selector', why, /^nodeSelector/, messages.MATCH_NODE_LABELS_ADVICE, showLabels);
    }
    case 'affinity':
      return details(
        'node-affinity',
        messages.nodeAffinityUnmetMessage(spec.nodeAffinity),
        /^affinity/,
        messages.MATCH_NODE_LABELS_ADVICE,
        showSpec,
      );
    case 'volume-zone':
      return details(
        'node-affinity',
        messages.VOLUME_AFFINITY_UNMET_MESSAGE,
        /^(?:affinity|nodeSelector)/,
        messages.ADD_NODE_FOR_VOLUME_ADVICE,
        'describe pv',
      );
    case 'taint': {
      const why = messages.nodesTaintedMessage(
        nodes,
        nodes.flatMap((node) => listBlockingTaints(spec, node)),
      );
      return details(
        'taint-untolerated',
        why,
        /^(?:tolerations|nodeSelector|affinity)/,
        messages.TOLERATE_TAINT_ADVICE,
        'describe nodes',
      );
    }
    case 'port':
      return details(
        'host-port-taken',
        messages.hostPortTakenMessage(listHostPorts(spec)),
        /^(?:ports|hostNetwork)/,
        messages.FREE_HOST_PORT_ADVICE,
        'get pods -A -o wide',
      );
    case 'spread':
      return details(
        'topology-spread',
        messages.topologySpreadUnmetMessage(spec.spread),
        /^topologySpread/,
        messages.RELAX_PLACEMENT_ADVICE,
        showLabels,
      );
    case 'anti-affinity':
      return details(
        'pod-anti-affinity',
        messages.antiAffinityUnmetMessage(spec.podAntiAffinity),
        /^affinity/,
        messages.RELAX_PLACEMENT_ADVICE,
        showSpec,
      );
    case 'pod-affinity':
      return details(
        'pod-affinity',
        messages.podAffinityUnmetMessage(spec.podAffinity),
        /^affinity/,
        messages.RELAX_PLACEMENT_ADVICE,
        showSpec,
      );
    case 'other':
      return details(
        'unschedulable',
        messages.noNodeAcceptsMessage(spec.nodeSelector),
        /^(?:volumes|resourceClaims|schedulerName)/,
        messages.READ_SCHEDULER_REASON_ADVICE,
        `describe ${formatKubectlRef(pod)}`,
      );
    default:
      return undefined;
  }
}

/** Whether capacity is about to appear, because a node is being added or an old pod is terminating. */
function mayYetFit(pod: Pod, { ownedKeys }: CandidateWorkload, snapshot: ClusterSnapshot): boolean {
  if (isPodUnreadyTooLong(pod, snapshot.now)) return false;
  return Boolean(
    snapshot.eventsOf(pod)?.some(({ reason }) => reason === 'TriggeredScaleUp' || reason === 'Nominated') ||
      snapshot.listed('Pod', pod.namespace)?.some((other) => other.deleting && ownedKeys.has(toObjectKey(other))),
  );
}

function explain(candidate: CandidateWorkload, snapshot: ClusterSnapshot): Hypothesis[] {
  // The newest pod has the spec that is wanted now.
  const pod = candidate.unhealthy.find(isUnscheduled);
  const obstacle = pod && !mayYetFit(pod, candidate, snapshot) ? findSchedulingObstacle(pod, snapshot) : undefined;
  const details = pod && obstacle && describeObstacle(obstacle, pod);
  if (!details) return [];

  const { why, fields, ...rest } = details;
  const rejection = findSchedulerError(pod, snapshot);
  const explanation: HypothesisWithoutResource = {
    ...rest,
    certainty: obstacle.certainty,
    rootCause: messages.unschedulableMessage(why, obstacle.reported),
    evidence: rejection ? quoteEvidence(rejection.from, rejection.message) : quoteEvidence(pod, pod.phase),
  };
  return [blameWorkload(explanation, candidate, snapshot, createChangedFieldFilter(fields))];
}

/** The scheduler has found no node for a pod. */
export const unschedulableAnalyzer: Analyzer = {
  candidateKinds: ({ unhealthy }) => (unhealthy.some(isUnscheduled) ? ['Node'] : []),
  analyze: analyzeEachCandidate(explain),
};
