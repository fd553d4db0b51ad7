import { type ClusterObject, conditionOf, type Observed } from '@dod/cluster';
import { MINUTE } from '@dod/runtime';
import type { Scene, Suspect } from '../analyzer.ts';
import { declaredFailure } from './abnormal.ts';
import { elapsed, isOverdue } from './health.ts';

export interface Complaint {
  from: Observed;
  message: string;
}

/** A controller that keeps failing tries again at least this often. */
const CURRENT_EVENT_MS = 20 * MINUTE;

function latestWarning(object: ClusterObject | undefined, scene: Scene): Complaint | undefined {
  const event = (object && scene.eventsOf(object))?.findLast(
    // A back-off only says that something went wrong before it.
    ({ warning, reason, lastSeen }) =>
      warning && reason !== 'BackOff' && (elapsed(lastSeen, scene.now) ?? 0) < CURRENT_EVENT_MS,
  );
  return event && { from: event, message: event.message };
}

/** The most telling thing that Kubernetes itself says about a suspect. Undefined while it may merely be starting. */
export function complaintAbout(suspect: Suspect, scene: Scene, isLate = false): Complaint | undefined {
  const { workload, revisions, examined } = suspect;
  const pod = examined.find((one) => isLate || isOverdue(one, scene.now));
  if (pod) {
    const unmet = ['PodScheduled', 'Initialized', 'Ready']
      .map((type) => conditionOf(pod, type))
      .find((one) => one?.status === 'False');
    if (pod.message) return { from: pod, message: pod.message };
    return latestWarning(pod, scene) ?? { from: pod, message: unmet?.message ?? pod.phase ?? pod.name };
  }

  const failure = declaredFailure(suspect);
  if (failure) return { from: failure.object, message: failure.condition.message ?? failure.condition.type };
  const lacksPods = scene.listed('Pod', suspect.resource.namespace) && suspect.pods.length < (workload?.desired ?? 0);
  return lacksPods ? (latestWarning(workload, scene) ?? latestWarning(revisions[0], scene)) : undefined;
}
