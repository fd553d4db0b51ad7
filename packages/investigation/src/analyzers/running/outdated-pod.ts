import { type Pod } from '@dod/cluster';
import { joinSentences } from '@dod/runtime';
import { isOutdatedPod } from '../../checks/recent-rollouts.ts';
import { formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/running-failures.ts';
import type { ClusterSnapshot, Hypothesis } from '../../types/index.ts';

/** A StatefulSet replaces no pod while one is not ready, so a corrected template never reaches the pod that needs it. */
export function addOutdatedPodAdvice<T extends Hypothesis>(hypothesis: T, { findCandidate }: ClusterSnapshot): T {
  const candidate = hypothesis.resource.kind === 'StatefulSet' ? findCandidate(hypothesis.resource) : undefined;
  const [pod] = candidate?.examined ?? [];
  if (!candidate || !pod || !candidate.unhealthy.every((one) => isOutdatedPod(one, candidate))) return hypothesis;
  // A rollout goes from the highest ordinal down, so a pod below an updated one may be held back by a partition.
  const isAbove = ({ name }: Pod): boolean => name.localeCompare(pod.name, 'en', { numeric: true }) > 0;
  if (candidate.pods.some((one) => isAbove(one) && !isOutdatedPod(one, candidate))) return hypothesis;
  return {
    ...hypothesis,
    rootCause: joinSentences(hypothesis.rootCause, messages.podTemplateAlreadyChangedMessage(pod.name)),
    advice: [
      { action: messages.adviseDeleteOutdatedPod(pod.name), kubectl: `delete ${formatKubectlRef(pod)}` },
      ...hypothesis.advice,
    ],
  };
}
