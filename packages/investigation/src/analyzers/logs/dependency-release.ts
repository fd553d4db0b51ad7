import { causesRequestFailures } from '@dod/logs';
import { joinSentences } from '@dod/runtime';
import { quoteLogLine } from '../../checks/evidence-quotes.ts';
import { keepsLoggingErrorMessage } from '../../messages/log-errors.ts';
import { dependencyChangedAnswersMessage } from '../../messages/rollout.ts';
import type { Analyzer, Hypothesis } from '../../types/index.ts';
import { addRollbackAdvice } from '../shared-fixes.ts';
import { followsOwnChange, getErrorOnset, listReleasedDependencies } from './error-onset.ts';
import { findLoggedFaults } from './logged-faults.ts';

/**
 * A program that has not changed begins to throw, just after the release of one server that it calls and that seems well.
 * The server's answers were not seen, so the cause is only likely, and the rollback is only advice.
 */
export const dependencyReleaseAnalyzer: Analyzer = {
  analyze(snapshot) {
    const { now } = snapshot;
    const faults = [...findLoggedFaults(snapshot).values()];
    return faults.flatMap((fault): Hypothesis | [] => {
      const { error, log, workload } = fault;
      if (error.category !== 'bug' || followsOwnChange(fault, now)) return [];
      const [server, ...others] = listReleasedDependencies(fault, snapshot);
      if (!server || others.length > 0) return [];
      if (server.unhealthy.length > 0 || faults.some((one) => one.workload.resource === server.resource)) return [];
      const { resource, rollout } = server;
      const isFailing = causesRequestFailures(error);
      const explanation = {
        cause: 'bad-release',
        certainty: 'likely',
        rootCause: joinSentences(
          dependencyChangedAnswersMessage(resource.name, workload.resource.name, rollout, now),
          keepsLoggingErrorMessage({ ...fault, onset: getErrorOnset(fault), isOnsetKnown: true, isFailing }, now),
        ),
        evidence: quoteLogLine(log, error.line),
      } as const;
      const { advice, evidence } = addRollbackAdvice({ ...explanation, advice: [] }, server, rollout.changes, now);
      return { ...explanation, resource, advice, evidence, affects: [workload.resource] };
    });
  },
};
