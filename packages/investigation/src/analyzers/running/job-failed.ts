import { KUBECTL } from '@dod/cluster';
import { classify, fatalLine } from '@dod/logs';
import { type Analyzer, type Hypothesis, quote, quoteLine, type Scene, type Suspect } from '../../analyzer.ts';
import { lineFrom, partingLine } from '../../containers.ts';
import { argumentsFor } from '../../remedies.ts';
import { failingContainers, lastExit } from '../../signs/health.ts';
import { isBatch, openRuns } from '../../stages/patients.ts';
import * as words from '../../words/job-failed.ts';

function explain(suspect: Suspect, scene: Scene): Hypothesis[] {
  const { resource, examined } = suspect;
  const [verdict] = openRuns(suspect).flatMap((job) =>
    (job.conditions ?? [])
      .filter(({ type, status }) => status === 'True' && (type === 'Failed' || type === 'FailureTarget'))
      .map((condition) => ({ ...condition, job })),
  );
  const isLate = verdict?.reason === 'DeadlineExceeded';
  // The pods of a Job that ran out of time were killed, and did not fail.
  const [crash] = (isLate ? [] : examined).flatMap((pod) =>
    failingContainers(pod, scene.now).flatMap(({ status, symptom }) =>
      symptom === 'exit'
        ? { pod, name: status.name, exit: lastExit(status), logs: scene.logsOf(pod, status.name) }
        : [],
    ),
  );
  if (!verdict && !crash) return [];

  const line = crash && (lineFrom(crash, fatalLine) ?? partingLine(crash));
  const kubectl = crash
    ? KUBECTL.log({ pod: crash.pod, container: crash.name, previous: false })
    : `describe ${argumentsFor(verdict?.job ?? resource)}`;
  return [
    {
      cause: 'job-failed',
      resource,
      // What explains an error of a client, such as a wrong address, is the deeper cause.
      confidence: line && classify([line]) ? 0.7 : verdict ? 0.9 : 0.8,
      rootCause: words.rootCause(
        verdict?.job ?? crash?.pod.owner ?? resource,
        verdict?.reason,
        crash && { container: crash.name, code: crash.exit?.code, line: line?.message },
      ),
      evidence: [
        ...quoteLine(line?.from, line),
        ...quote(verdict?.job, verdict?.reason, verdict?.message),
        ...quote(crash?.pod, crash?.exit?.reason),
      ],
      advice: [{ action: isLate ? words.ALLOW_TIME : words.FIX_AND_RERUN, kubectl }],
    },
  ];
}

/** It offers no fix: running a Job again may not be safe. */
export const jobFailed: Analyzer = {
  analyze: (scene) => scene.suspects.filter(isBatch).flatMap((suspect) => explain(suspect, scene)),
};
