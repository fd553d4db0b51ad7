import type { ObjectRef } from '@dod/cluster';
import { describeTarget } from '@dod/procedures';
import { quoteEvidence } from '../checks/evidence-quotes.ts';
import { findStatusMessage } from '../checks/status-message.ts';
import { findBadNodeCondition } from '../checks/workload-health.ts';
import { adviseWithKubectlDescribe } from '../messages/format.ts';
import * as messages from '../messages/running-failures.ts';
import type { Analyzer, Hypothesis, StatusMessage } from '../types/index.ts';

function toUnknownCause(resource: ObjectRef, { from, message }: StatusMessage, closer: ObjectRef): Hypothesis {
  return {
    cause: 'unknown',
    resource,
    certainty: 'none',
    rootCause: messages.causeUnknownMessage(describeTarget(resource), message),
    evidence: quoteEvidence(from, message),
    advice: [adviseWithKubectlDescribe(messages.CHECK_EVENTS_ADVICE, closer)],
  };
}

/** Reports a fault that no other analyzer explains, so that it is not mistaken for health. */
export const unexplainedFaultAnalyzer: Analyzer = {
  analyze: (snapshot) => [
    ...snapshot.candidates.flatMap((candidate) => {
      const statusMessage = findStatusMessage(candidate, snapshot);
      return statusMessage
        ? [toUnknownCause(candidate.resource, statusMessage, candidate.examined[0] ?? candidate.resource)]
        : [];
    }),
    ...snapshot.abnormalNodes.map((node) => {
      const condition = findBadNodeCondition(node);
      return toUnknownCause(node, { from: node, message: condition?.message ?? condition?.type ?? node.name }, node);
    }),
  ],
};
