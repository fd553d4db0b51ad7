// What the logs of Ready pods showed, for a report that names no cause.
import { toObjectKey } from '@dod/cluster';
import type { Language } from '@dod/runtime';
import { listReadyPodLogErrors } from '../checks/ready-pod-log-errors.ts';
import * as messages from '../messages/log-errors.ts';
import { explainsNothing } from '../ranking/hypothesis-precedence.ts';
import type { ClusterSnapshot, Conclusion, ReportContext } from '../types/index.ts';

const MAX_ERRORS = 5;

export function summarizeLogs(
  snapshot: ClusterSnapshot,
  conclusions: Conclusion[],
  language: Language,
): ReportContext['logs'] {
  const { workloads, runningLogs, alertsAbout, now } = snapshot;
  const logs = workloads.flatMap(runningLogs);
  if (logs.length === 0 || !conclusions.every(explainsNothing)) return undefined;
  const named = new Set(conclusions.map(({ resource }) => toObjectKey(resource)));
  const errors = workloads
    .flatMap((workload) =>
      listReadyPodLogErrors(runningLogs(workload), now).map((found, place) => ({
        found,
        place,
        resource: workload.resource,
        isAlerted: alertsAbout(workload.resource).length > 0,
      })),
    )
    .filter(({ place, resource }) => place > 0 || !named.has(toObjectKey(resource)))
    .sort(
      (one, other) =>
        Number(other.isAlerted) - Number(one.isAlerted) ||
        one.place - other.place ||
        other.found.count - one.found.count,
    );
  const readyPods = workloads.flatMap(({ pods }) => pods.filter(({ ready }) => ready)).length;
  const readPods = new Set(logs.map(({ pod }) => pod)).size;
  const lines = logs.reduce((sum, { log }) => sum + log.lines.length, 0);
  return {
    read: messages.logCoverageMessage(lines, readPods, Math.max(readPods, readyPods))[language],
    errors: errors.slice(0, MAX_ERRORS).map(({ found, resource }) => ({
      resource,
      count: found.count,
      message: messages.shortenLogMessage(found.error.line.message),
      note: messages.whyLogErrorIgnoredMessage(found)[language],
    })),
  };
}
