// What the scheduler says of a pod that it cannot place.
import { findCondition, type Pod } from '@dod/cluster';
import { CONTROL_PLANE_LABEL_PATTERN } from '../../checks/pod-node-fit.ts';
import type { ClusterSnapshot, StatusMessage } from '../../types/index.ts';

/** In the order of the scheduler's filters. A node is counted under the first one that it fails. */
const FILTERS = [
  ['cordon', /were unschedulable/],
  ['taint', /taint/],
  ['labels', /node affinity\/selector|match node selector|Pod's node affinity|satisfy plugin\(s\) \[NodeAffinity/],
  ['port', /free ports/],
  ['resource', /Insufficient |Too many pods|max volume count/],
  ['volume-zone', /volume node affinity|PersistentVolume's node affinity|volume zone/],
  ['claim', /persistent ?volume|enough free storage|ephemeral volume|binding volumes/i],
  ['spread', /topology spread/],
  ['pod-affinity', /pod affinity rules/],
  ['anti-affinity', /anti-affinity/],
  // Plug-ins give reasons of their own, about nodes that passed the first filters.
  ['other', /\w/],
] as const;
export type SchedulerFilter = (typeof FILTERS)[number][0];

export interface UnschedulableReason {
  filter: SchedulerFilter;
  /** How many nodes it holds for. */
  nodes: number;
  words: string;
}

export const isUnscheduled = (pod: Pod): boolean =>
  pod.phase === 'Pending' && (pod.node === null || findCondition(pod, 'PodScheduled')?.status === 'False');

export const hasSchedulingGate = (pod: Pod): boolean =>
  Boolean(pod.spec?.schedulingGates?.length) ||
  [pod.reason, findCondition(pod, 'PodScheduled')?.reason].includes('SchedulingGated');

/** The scheduler's latest message about a pod, without what it adds about preemption. */
export function findSchedulerError(pod: Pod, snapshot: ClusterSnapshot): StatusMessage | undefined {
  if (!isUnscheduled(pod) || hasSchedulingGate(pod)) return undefined;
  const current = findCondition(pod, 'PodScheduled')?.message;
  const event = snapshot.eventsOf(pod)?.findLast(({ reason }) => reason === 'FailedScheduling');
  const [message] = (current || event?.message)?.split(/ (?:no new claims to deallocate|preemption:)/) ?? [];
  return message ? { from: (!current && event) || pod, message } : undefined;
}

/** Whether a scheduler has looked at the pod, and turned it down. */
export const wasUnschedulable = (pod: Pod, snapshot: ClusterSnapshot): boolean =>
  !hasSchedulingGate(pod) &&
  (findCondition(pod, 'PodScheduled')?.status === 'False' || findSchedulerError(pod, snapshot) !== undefined);

/** The likeliest obstacle first: that of the nodes which passed the most filters, and so came closest to taking the pod. */
export function parseUnschedulableReasons(message: string): UnschedulableReason[] {
  const rank = ({ filter, words }: UnschedulableReason): number =>
    CONTROL_PLANE_LABEL_PATTERN.test(words) ? -1 : FILTERS.findIndex(([name]) => name === filter);
  return message
    .replace(/^.*?nodes are available: /, '')
    .split(/, (?=\d+ )/)
    .flatMap((part) => {
      const words = part.replace(/[.,]$/, '');
      const filter = FILTERS.find(([, pattern]) => pattern.test(words))?.[0];
      return filter ? [{ filter, words, nodes: Number.parseInt(words, 10) || 0 }] : [];
    })
    .sort((one, other) => rank(other) - rank(one) || other.nodes - one.nodes);
}
