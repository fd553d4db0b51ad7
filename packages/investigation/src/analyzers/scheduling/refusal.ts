// What the scheduler says of a pod that it cannot place.
import { conditionOf, type Pod } from '@dod/cluster';
import type { Scene } from '../../analyzer.ts';
import type { Complaint } from '../../signs/complaint.ts';
import { CONTROL_PLANE } from '../../signs/node-fit.ts';

/** In the order of the scheduler's filters. A node is counted under the first one that it fails. */
const FILTERS = [
  ['cordon', /were unschedulable/],
  ['taint', /taint/],
  ['labels', /node affinity\/selector|match node selector|Pod's node affinity|satisfy plugin\(s\) \[NodeAffinity/],
  ['port', /free ports/],
  ['resource', /Insufficient |Too many pods|max volume count/],
  ['volume-zone', /volume node affinity|PersistentVolume's node affinity|volume zone/],
  ['claim', /persistent ?volume|enough free storage|ephemeral volume/i],
  ['spread', /topology spread/],
  ['pod-affinity', /pod affinity rules/],
  ['anti-affinity', /anti-affinity/],
] as const;
export type Filter = (typeof FILTERS)[number][0];

export interface Reason {
  filter: Filter;
  /** How many nodes it holds for. */
  nodes: number;
  words: string;
}

export const isUnplaced = (pod: Pod): boolean =>
  pod.phase === 'Pending' && (pod.node === null || conditionOf(pod, 'PodScheduled')?.status === 'False');

export const isGated = (pod: Pod): boolean =>
  Boolean(pod.spec?.schedulingGates?.length) ||
  [pod.reason, conditionOf(pod, 'PodScheduled')?.reason].includes('SchedulingGated');

/** The scheduler's latest word on a pod, without what it adds about preemption. */
export function refusalOf(pod: Pod, scene: Scene): Complaint | undefined {
  if (!isUnplaced(pod) || isGated(pod)) return undefined;
  const current = conditionOf(pod, 'PodScheduled')?.message;
  const event = scene.eventsOf(pod)?.findLast(({ reason }) => reason === 'FailedScheduling');
  const [message] = (current || event?.message)?.split(/ (?:no new claims to deallocate|preemption:)/) ?? [];
  return message ? { from: (!current && event) || pod, message } : undefined;
}

/** Whether a scheduler has looked at the pod, and turned it down. */
export const wasRefused = (pod: Pod, scene: Scene): boolean =>
  !isGated(pod) && (conditionOf(pod, 'PodScheduled')?.status === 'False' || refusalOf(pod, scene) !== undefined);

/** The likeliest obstacle first: that of the nodes which passed the most filters, and so came closest to taking the pod. */
export function reasonsIn(message: string): Reason[] {
  const rank = ({ filter, words }: Reason): number =>
    CONTROL_PLANE.test(words) ? -1 : FILTERS.findIndex(([name]) => name === filter);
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
