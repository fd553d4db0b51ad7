import { type ContainerStatus, findContainer, type Pod } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { elapsedMs, getContainerRunStartTime, isPodUnreadyTooLong } from '../../checks/pod-health.ts';
import { KUBELET_EVENT_LAG_MS } from '../../checks/probe-failures.ts';
import { formatContainerName } from '../../messages/format.ts';
import * as messages from '../../messages/start-up-failures.ts';
import type { Analyzer, CandidateWorkload, ClusterSnapshot, HypothesisWithoutResource } from '../../types/index.ts';
import { analyzeEachExaminedPod, listContainerEvents } from '../analyze-each.ts';
import { blameWorkload } from '../shared-fixes.ts';

function explainContainer(
  pod: Pod,
  status: ContainerStatus,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource | undefined {
  const spec = findContainer(pod.spec, status.name);
  const hook = spec?.hooks?.postStart;
  if (status.ready || (spec?.hooks && !hook)) return undefined;
  const waiting = status.state?.is === 'waiting' ? status.state : undefined;
  const events = listContainerEvents(snapshot, pod, status.name);
  const runStart = getContainerRunStartTime(status);
  const event = events.findLast(
    ({ reason, lastSeen }) =>
      reason === 'FailedPostStartHook' && (elapsedMs(lastSeen, runStart) ?? 0) < KUBELET_EVENT_LAG_MS,
  );
  const isReported = waiting?.reason?.startsWith('PostStartHookError');
  const who = formatContainerName(status.name, spec?.role);
  const common = { cause: 'hook-failed' as const, advice: [{ action: messages.FIX_POST_START_ADVICE }] };
  if (event || isReported) {
    const evidence = [
      ...quoteEvidence(event, event?.message),
      ...quoteEvidence(pod, isReported ? waiting?.reason : undefined, hook),
    ];
    const rootCause = messages.postStartFailsMessage(who, hook, isReported ? waiting?.message : event?.message);
    return { ...common, certainty: 'confirmed', rootCause, evidence };
  }
  // The kubelet reports a container as being created until its hook returns.
  const started = events.findLast(({ reason }) => reason === 'Started');
  if (!hook || !started || waiting?.reason !== 'ContainerCreating' || !isPodUnreadyTooLong(pod, snapshot.now))
    return undefined;
  return {
    ...common,
    certainty: 'strong',
    rootCause: messages.postStartHangsMessage(who, hook),
    evidence: quoteEvidence(pod, waiting.reason, hook),
  };
}

function explain(
  pod: Pod,
  candidate: CandidateWorkload,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource | undefined {
  const explanation = pod.statuses?.map((status) => explainContainer(pod, status, snapshot)).find(Boolean);
  return explanation && blameWorkload(explanation, candidate, snapshot);
}

export const postStartHookAnalyzer: Analyzer = { analyze: analyzeEachExaminedPod(explain) };
