import { KUBECTL_COMMAND_BUILDERS } from '@dod/cluster';
import { SECOND_MS } from '@dod/runtime';
import { quoteEvidence, quoteLogLine } from '../../checks/evidence-quotes.ts';
import { isPodUnreadyTooLong } from '../../checks/pod-health.ts';
import { findStuckInitContainer } from '../../checks/stuck-init-container.ts';
import * as messages from '../../messages/start-up-failures.ts';
import type {
  Analyzer,
  CandidateWorkload,
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
} from '../../types/index.ts';
import { analyzeEachCandidate } from '../analyze-each.ts';
import { blameWorkload } from '../shared-fixes.ts';

const IDLE_ALLOWANCE_MS = 30 * SECOND_MS;

function explain(candidate: CandidateWorkload, snapshot: ClusterSnapshot): Hypothesis[] {
  const wait = findStuckInitContainer(candidate, snapshot);
  if (!wait) return [];
  const { pod, container, log, line, isIdle, ms } = wait;
  const { resource } = candidate;
  // A server that is not ready is either starting, or has a finding of its own.
  const hasReason = snapshot.graph
    .dependenciesOf(resource)
    .some(({ servers }) => servers.some(({ unhealthy }) => unhealthy.length > 0));
  if (!isPodUnreadyTooLong(pod, snapshot.now) && (!isIdle || hasReason || ms < IDLE_ALLOWANCE_MS)) return [];
  const explanation: HypothesisWithoutResource = {
    cause: 'rollout-stuck',
    certainty: isIdle ? 'strong' : 'likely',
    rootCause: messages.initUnfinishedMessage(wait),
    evidence: [...quoteLogLine(log, line), ...quoteEvidence(pod, container)],
    advice: [
      {
        action: messages.UNBLOCK_INIT_CONTAINER_ADVICE,
        kubectl: KUBECTL_COMMAND_BUILDERS.log({ pod, container, previous: false }),
      },
    ],
  };
  return [blameWorkload(explanation, candidate, snapshot)];
}

/** An init container that runs on and on, for no reason that another analyzer can name. */
export const initStuckAnalyzer: Analyzer = { analyze: analyzeEachCandidate(explain) };
