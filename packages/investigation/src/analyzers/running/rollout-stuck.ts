import { MINUTE_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getUnreadyMs, listFailingContainers } from '../../checks/pod-health.ts';
import { findStatusMessage } from '../../checks/status-message.ts';
import { findProgressDeadlineExceeded } from '../../checks/workload-health.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import * as messages from '../../messages/running-failures.ts';
import type {
  Analyzer,
  CandidateWorkload,
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
} from '../../types/index.ts';
import { analyzeEachCandidate } from '../analyze-each.ts';
import { blameWorkload, listBlamedRolloutChanges } from '../shared-fixes.ts';

/** A Deployment's default deadline, which StatefulSets and DaemonSets do not have. */
const DEADLINE_MS = 10 * MINUTE_MS;

function explain(candidate: CandidateWorkload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { now } = snapshot;
  const { resource, controller, examined } = candidate;
  const deadline = findProgressDeadlineExceeded(candidate);
  const changes = listBlamedRolloutChanges(candidate);
  // Past its deadline, a rollout's pods have had their time, whatever their probes allow.
  const statusMessage = findStatusMessage(candidate, snapshot, deadline !== undefined);
  if (!deadline && !(statusMessage && changes.length > 0)) return [];

  // Until then, a pod that is only unready may still be a slow starter.
  const isSure =
    deadline ||
    examined.some((pod) => listFailingContainers(pod, now).length > 0 || (getUnreadyMs(pod, now) ?? 0) > DEADLINE_MS);
  const explanation: HypothesisWithoutResource = {
    cause: 'rollout-stuck',
    certainty: isSure ? 'strong' : 'likely',
    rootCause: messages.rolloutStuckMessage(statusMessage?.message ?? deadline?.message ?? deadline?.reason ?? ''),
    evidence: [
      ...quoteEvidence(statusMessage?.from, statusMessage?.message),
      ...quoteEvidence(controller, deadline?.reason),
    ],
    advice: [adviseWithKubectlDescribe(messages.CHECK_EVENTS_ADVICE, examined[0] ?? resource)],
  };
  return [blameWorkload(explanation, candidate, snapshot)];
}

/** A new revision that does not become ready, for no reason that another analyzer can name. */
export const rolloutStuckAnalyzer: Analyzer = { analyze: analyzeEachCandidate(explain) };
