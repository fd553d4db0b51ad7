// A pod that has a node, and has not got as far as its containers.
import type { ClusterEvent, Pod } from '@dod/cluster';
import type { Scene } from '../analyzer.ts';

/** What holds it back shows only in events, which outlive the trouble. */
export function awaitsSandbox(pod: Pod, scene: Scene): boolean {
  const hasMovedOn =
    pod.statuses?.some(({ state }) => state && (state.is !== 'waiting' || /Err|BackOff/.test(state.reason ?? ''))) ||
    scene.eventsOf(pod)?.some(({ reason }) => reason === 'Pulling' || reason === 'Pulled');
  return pod.phase === 'Pending' && pod.node !== null && !hasMovedOn;
}

/** Oldest first. */
export function sandboxFailures(pod: Pod, scene: Scene): ClusterEvent[] {
  const events = awaitsSandbox(pod, scene) ? (scene.eventsOf(pod) ?? []) : [];
  return events.filter(({ reason }) => reason === 'FailedCreatePodSandBox' || reason === 'FailedCreatePodContainer');
}
