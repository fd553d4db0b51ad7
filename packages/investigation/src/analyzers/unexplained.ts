import type { ObjectRef } from '@dod/cluster';
import { describeTarget } from '@dod/procedures';
import { quote } from '../checks/quotes.ts';
import { findStatusMessage } from '../checks/status-message.ts';
import { findBadNodeCondition } from '../checks/workload-health.ts';
import { adviseDescribe } from '../messages/format.ts';
import * as messages from '../messages/running.ts';
import type { Analyzer, Hypothesis, StatusMessage } from '../types/index.ts';

function toUnknownCause(resource: ObjectRef, { from, message }: StatusMessage, closer: ObjectRef): Hypothesis {
  return {
    cause: 'unknown',
    resource,
    certainty: 'none',
    rootCause: messages.causeUnknownMessage(describeTarget(resource), message),
    evidence: quote(from, message),
    advice: [adviseDescribe(messages.CHECK_EVENTS_ADVICE, closer)],
  };
}

/** Reports a fault that no other analyzer explains, so that it is not mistaken for health. */
export const unexplainedAnalyzer: Analyzer = {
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
