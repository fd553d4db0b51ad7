import { KUBECTL_COMMANDS } from '@dod/cluster';
import { SECOND_MS } from '@dod/runtime';
import { quoteEvidence, quoteLogLine } from '../../checks/evidence-quotes.ts';
import { isPodUnreadyTooLong } from '../../checks/pod-health.ts';
import { findStuckInitContainer } from '../../checks/stuck-init-container.ts';
import * as messages from '../../messages/start-up-failures.ts';
import type { Analyzer, Candidate, Explanation, Hypothesis, Snapshot } from '../../types/index.ts';
import { blameWorkload } from '../fixes.ts';
import { analyzeEachCandidate } from '../iterators.ts';

const IDLE_ALLOWANCE_MS = 30 * SECOND_MS;

function explain(candidate: Candidate, snapshot: Snapshot): Hypothesis[] {
  const wait = findStuckInitContainer(candidate, snapshot);
  if (!wait) return [];
  const { pod, container, log, line, isIdle, ms } = wait;
  const { resource } = candidate;
  // A server that is not ready is either starting, or has a finding of its own.
  const hasReason = snapshot.graph
    .dependenciesOf(resource)
    .some(({ servers }) => servers.some(({ unhealthy }) => unhealthy.length > 0));
  if (!isPodUnreadyTooLong(pod, snapshot.now) && (!isIdle || hasReason || ms < IDLE_ALLOWANCE_MS)) return [];
  const explanation: Explanation = {
    cause: 'rollout-stuck',
    certainty: isIdle ? 'strong' : 'likely',
    rootCause: messages.initUnfinishedMessage(wait),
    evidence: [...quoteLogLine(log, line), ...quoteEvidence(pod, container)],
    advice: [
      {
        action: messages.UNBLOCK_INIT_CONTAINER_ADVICE,
        kubectl: KUBECTL_COMMANDS.log({ pod, container, previous: false }),
      },
    ],
  };
  return [blameWorkload(explanation, candidate, snapshot)];
}

/** An init container that runs on and on, for no reason that another analyzer can name. */
export const initStuckAnalyzer: Analyzer = { analyze: analyzeEachCandidate(explain) };
