import { KUBECTL_COMMAND_BUILDERS } from '@dod/cluster';
import { classifyClientError, findFatalLine } from '@dod/logs';
import { isConnectError } from '../../checks/call-errors.ts';
import { quoteEvidence, quoteLogLine } from '../../checks/evidence-quotes.ts';
import { getLastExit, listFailingContainers } from '../../checks/pod-health.ts';
import { isJobOrCronJob, listJobsSinceLastSuccess } from '../../checks/workloads.ts';
import { formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, CandidateWorkload, ClusterSnapshot, Hypothesis } from '../../types/index.ts';
import { findExitMessageLine, findLogLine } from '../analyze-each.ts';

function explain(candidate: CandidateWorkload, snapshot: ClusterSnapshot): Hypothesis | [] {
  const { resource, examined } = candidate;
  const [failure] = listJobsSinceLastSuccess(candidate).flatMap((job) =>
    (job.conditions ?? [])
      .filter(({ type, status }) => status === 'True' && (type === 'Failed' || type === 'FailureTarget'))
      .map((condition) => ({ ...condition, job })),
  );
  const isLate = failure?.reason === 'DeadlineExceeded';
  // The pods of a Job that ran out of time were killed, and did not fail.
  const [crash] = (isLate ? [] : examined).flatMap((pod) =>
    listFailingContainers(pod, snapshot.now).flatMap(({ status, stage }) =>
      stage === 'exit'
        ? { pod, name: status.name, exit: getLastExit(status), logs: snapshot.containerLogs(pod, status.name) }
        : [],
    ),
  );
  if (!failure && !crash) return [];

  const line = crash && (findLogLine(crash, findFatalLine) ?? findExitMessageLine(crash));
  const failedCall = line && classifyClientError([line]);
  const kubectl = crash
    ? KUBECTL_COMMAND_BUILDERS.log({ pod: crash.pod, container: crash.name, previous: false })
    : `describe ${formatKubectlRef(failure?.job ?? resource)}`;
  return {
    cause: 'job-failed',
    resource,
    // A call that failed leaves open why it did.
    certainty: failedCall && isConnectError(failedCall) ? 'likely' : failure ? 'confirmed' : 'strong',
    rootCause: messages.jobFailedMessage(
      failure?.job ?? crash?.pod.owner ?? resource,
      failure?.reason,
      crash && { container: crash.name, code: crash.exit?.code, line: line?.message },
    ),
    evidence: [
      ...quoteLogLine(line?.from, line),
      ...quoteEvidence(failure?.job, failure?.reason, failure?.message),
      ...quoteEvidence(crash?.pod, crash?.exit?.reason),
    ],
    advice: [{ action: isLate ? messages.RAISE_JOB_DEADLINE_ADVICE : messages.FIX_AND_RERUN_JOB_ADVICE, kubectl }],
  };
}

/** It offers no fix: running a Job again may not be safe. */
export const jobFailedAnalyzer: Analyzer = {
  analyze: (snapshot) =>
    snapshot.candidates.filter(isJobOrCronJob).flatMap((candidate) => explain(candidate, snapshot)),
};
