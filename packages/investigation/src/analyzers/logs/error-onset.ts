// Ties the start of an error to the release or the change of configuration that came just before it.
import { joinSentences, MINUTE_MS } from '@dod/runtime';
import { findConfigMapWritesBetween } from '../../checks/config-changes.ts';
import { getContainerStartTimeMs } from '../../checks/ready-pod-log-errors.ts';
import { findRecentSpecRollout, isOutdatedPod } from '../../checks/recent-rollouts.ts';
import * as messages from '../../messages/rollout.ts';
import type { ClusterSnapshot, HypothesisWithoutResource, Rollout, Workload } from '../../types/index.ts';
import { addConfigChangeAdvice, addRollbackAdvice } from '../shared-fixes.ts';
import { type LoggedFault, listDependencyWorkloads } from './logged-faults.ts';

/** Traffic reaches a new pod, and the kubelet updates a mounted ConfigMap, within this time. */
const PROMPT_MS = 2 * MINUTE_MS;
/** A leak takes a while to show. */
const DELAYED_MS = 15 * MINUTE_MS;

export const getErrorOnset = ({ history, since }: LoggedFault): number | undefined => history?.since ?? since;
export const isOnsetKnown = ({ history, error, isFromStart }: LoggedFault): boolean =>
  history?.verdict ? history.verdict === 'new' : error.isNew || isFromStart;

/** `unknown`: the logs do not reach back to the rollout. */
function compareWithRollout(fault: LoggedFault, { at }: Rollout): 'prompt' | 'delayed' | 'unknown' | 'unrelated' {
  const { workload, having, lacking, history, pod } = fault;
  const onset = getErrorOnset(fault) ?? Number.NaN;
  const isOutdated = (one: { pod: typeof pod }): boolean => isOutdatedPod(one.pod, workload);
  const isOnlySomePods = lacking.some((one) => !isOutdated(one));
  if (having.some(isOutdated) || isOnlySomePods || history?.verdict === 'steady' || onset < at.getTime() - 5000)
    return 'unrelated';
  if (lacking.length > 0) return 'prompt';
  if (!isOnsetKnown(fault)) return 'unknown';
  const delay = onset - (pod.createdAt?.getTime() ?? getContainerStartTimeMs(fault) ?? at.getTime());
  const isLate = onset - at.getTime() > DELAYED_MS;
  return isLate ? 'unrelated' : delay <= PROMPT_MS ? 'prompt' : 'delayed';
}

/** The dependencies that were rolled out just before an error began. */
export function listReleasedDependencies(
  fault: LoggedFault,
  snapshot: ClusterSnapshot,
): (Workload & { rollout: Rollout })[] {
  const onset = isOnsetKnown(fault) ? Number(getErrorOnset(fault)) : Number.NaN;
  return listDependencyWorkloads(fault.workload, snapshot).flatMap((server) => {
    const rollout = findRecentSpecRollout(server, snapshot.now);
    const delay = onset - Number(rollout?.at);
    return rollout && delay >= 0 && delay <= PROMPT_MS ? { ...server, rollout } : [];
  });
}

/** A server's release may break its caller and log nothing itself. Only the timing says so, so no fix is proposed. */
function addDependencyRollout(
  explanation: HypothesisWithoutResource,
  fault: LoggedFault,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource {
  const { now } = snapshot;
  const [server] = listReleasedDependencies(fault, snapshot);
  if (!server) return explanation;
  const { advice } = addRollbackAdvice(explanation, server, server.rollout.changes, now);
  const rootCause = joinSentences(
    explanation.rootCause,
    messages.beganAfterDependencyRolloutMessage(server.resource.name, server.rollout, now),
  );
  return { ...explanation, rootCause, advice };
}

function listConfigWritesBefore(fault: LoggedFault, onset: number): ReturnType<typeof findConfigMapWritesBetween> {
  return findConfigMapWritesBetween(fault.workload, onset - (fault.isFromStart ? DELAYED_MS : PROMPT_MS), onset + 1000);
}

/** Whether a release or a change of configuration of the failing workload itself may have brought the error. */
export function followsOwnChange(fault: LoggedFault, now: Date): boolean {
  const rollout = findRecentSpecRollout(fault.workload, now);
  if (rollout && compareWithRollout(fault, rollout) !== 'unrelated') return true;
  return listConfigWritesBefore(fault, Number(getErrorOnset(fault))).length > 0;
}

export function addPrecedingChange(
  explanation: HypothesisWithoutResource,
  fault: LoggedFault,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource {
  const { now } = snapshot;
  const { workload, error } = fault;
  const rollout = findRecentSpecRollout(workload, now);
  const timing = rollout && compareWithRollout(fault, rollout);
  // Going back frees no disk.
  if (explanation.cause === 'volume-full') return explanation;
  if (rollout && (timing === 'prompt' || timing === 'delayed' || timing === 'unknown')) {
    const extended = addRollbackAdvice(explanation, { ...workload, rollout }, rollout.changes, now);
    // A server that is down fails the old revision's calls as well.
    const mayBeOutside = error.category === 'call' && rollout.changes.every(({ field }) => field === 'image');
    if (timing === 'prompt') return { ...extended, fixCertainty: mayBeOutside ? 'likely' : 'strong' };
    const rootCause = joinSentences(explanation.rootCause, messages.followsRolloutMessage(rollout, now));
    return { ...extended, rootCause, fixCertainty: 'likely' };
  }
  const onset = getErrorOnset(fault);
  if (onset === undefined || !isOnsetKnown(fault)) return explanation;
  const writes = listConfigWritesBefore(fault, onset);
  return writes.length > 0
    ? addConfigChangeAdvice(explanation, workload, writes, now)
    : addDependencyRollout(explanation, fault, snapshot);
}
