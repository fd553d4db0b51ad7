// A pod that has a node, and has not got as far as its containers.
import type { ClusterEvent, Pod } from '@dod/cluster';
import type { ClusterSnapshot } from '../types/index.ts';

/** The reason shows only in events, which outlive the fault, so this checks that the pod is still waiting. */
export function isWaitingForSandbox(pod: Pod, snapshot: ClusterSnapshot): boolean {
  const hasMovedOn =
    pod.statuses?.some(({ state }) => state && (state.is !== 'waiting' || /Err|BackOff/.test(state.reason ?? ''))) ||
    snapshot.eventsOf(pod)?.some(({ reason }) => reason === 'Pulling' || reason === 'Pulled');
  return pod.phase === 'Pending' && pod.node !== null && !hasMovedOn;
}

/** Oldest first. */
export function listSandboxFailureEvents(pod: Pod, snapshot: ClusterSnapshot): ClusterEvent[] {
  const events = isWaitingForSandbox(pod, snapshot) ? (snapshot.eventsOf(pod) ?? []) : [];
  return events.filter(({ reason }) => reason === 'FailedCreatePodSandBox' || reason === 'FailedCreatePodContainer');
}
