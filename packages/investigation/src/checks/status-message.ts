import { type ClusterObject, findCondition } from '@dod/cluster';
import { MINUTE_MS } from '@dod/runtime';
import type { CandidateWorkload, ClusterSnapshot, StatusMessage } from '../types/index.ts';
import { elapsedMs, isPodUnreadyTooLong } from './pod-health.ts';
import { findFailureCondition } from './workload-health.ts';

/** A controller that keeps failing tries again at least this often. */
const CURRENT_EVENT_MS = 20 * MINUTE_MS;

function findLatestWarning(object: ClusterObject | undefined, snapshot: ClusterSnapshot): StatusMessage | undefined {
  const event = (object && snapshot.eventsOf(object))?.findLast(
    // A back-off only says that something went wrong before it.
    ({ warning, reason, lastSeen }) =>
      warning && reason !== 'BackOff' && (elapsedMs(lastSeen, snapshot.now) ?? 0) < CURRENT_EVENT_MS,
  );
  return event && { from: event, message: event.message };
}

/** The most useful message from Kubernetes about a candidate. Undefined while it may still be starting. */
export function findStatusMessage(
  candidate: CandidateWorkload,
  snapshot: ClusterSnapshot,
  isLate = false,
): StatusMessage | undefined {
  const { controller, revisions, examined } = candidate;
  const pod = examined.find((one) => isLate || isPodUnreadyTooLong(one, snapshot.now));
  if (pod) {
    const unmet = ['PodScheduled', 'Initialized', 'Ready']
      .map((type) => findCondition(pod, type))
      .find((one) => one?.status === 'False');
    if (pod.message) return { from: pod, message: pod.message };
    return findLatestWarning(pod, snapshot) ?? { from: pod, message: unmet?.message ?? pod.phase ?? pod.name };
  }

  const failure = findFailureCondition(candidate);
  if (failure) return { from: failure.object, message: failure.condition.message ?? failure.condition.type };
  const lacksPods =
    snapshot.listed('Pod', candidate.resource.namespace) && candidate.pods.length < (controller?.desired ?? 0);
  return lacksPods ? (findLatestWarning(controller, snapshot) ?? findLatestWarning(revisions[0], snapshot)) : undefined;
}
