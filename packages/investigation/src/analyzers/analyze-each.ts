// Helpers for analyzers that look at one candidate, pod or failing container at a time.

import type { ClusterEvent, ContainerExit, ContainerLog, Pod, WithObservation } from '@dod/cluster';
import { type LogLine, type RawLog, summarizeLastEntry, summarizeLogEnd } from '@dod/logs';
import type { Text } from '@dod/runtime';
import { type FailingContainer, getLastExit, listFailingContainers } from '../checks/pod-health.ts';
import { formatContainerName } from '../messages/format.ts';
import type { CandidateWorkload, ClusterSnapshot, Hypothesis, HypothesisWithoutResource } from '../types/index.ts';

export interface FailingContainerContext extends FailingContainer {
  snapshot: ClusterSnapshot;
  candidate: CandidateWorkload;
  pod: Pod;
  /** The container, as the subject of a sentence. */
  who: Text;
  /** Why it is waiting, if it is. */
  waiting: { reason?: string; message?: string } | undefined;
  /** How its latest run ended. */
  exit: ContainerExit | undefined;
  /** The pod's events, without those about its other containers. Oldest first. */
  events: ClusterEvent[];
  logs: ContainerLog[];
}

/** Where the source does not say which container an event is about, its message may. */
export function listContainerEvents(snapshot: ClusterSnapshot, pod: Pod, name: string): ClusterEvent[] {
  return (snapshot.eventsOf(pod) ?? []).filter(
    (event) => (event.container ?? /^Container (\S+) failed /.exec(event.message)?.[1] ?? name) === name,
  );
}

/** A line from the latest run that has one, or else from the container's termination message. */
export function findLogLine(
  { pod, logs, exit }: Pick<FailingContainerContext, 'pod' | 'logs' | 'exit'>,
  pick: (log: RawLog) => LogLine | undefined,
): (LogLine & { from: WithObservation }) | undefined {
  const outputs = [...logs, { observation: pod.observation, lines: exit?.message?.trim().split('\n') ?? [] }];
  return outputs.flatMap((from) => {
    const line = pick(from);
    return line ? [{ ...line, from }] : [];
  })[0];
}

/** A termination message is written to say why the program ended, where a log's last line may say anything. */
export const findExitMessageLine = (ended: Parameters<typeof findLogLine>[0]): ReturnType<typeof findLogLine> =>
  findLogLine({ ...ended, logs: [] }, summarizeLastEntry) ?? findLogLine(ended, summarizeLogEnd);

export const analyzeEachCandidate =
  (explain: (candidate: CandidateWorkload, snapshot: ClusterSnapshot) => Hypothesis[]) =>
  (snapshot: ClusterSnapshot): Hypothesis[] =>
    snapshot.candidates.flatMap((candidate) => explain(candidate, snapshot));

export function analyzeEachExaminedPod(
  explain: (pod: Pod, candidate: CandidateWorkload, snapshot: ClusterSnapshot) => HypothesisWithoutResource | undefined,
): (snapshot: ClusterSnapshot) => Hypothesis[] {
  return (snapshot) =>
    snapshot.candidates.flatMap((candidate) =>
      candidate.examined.flatMap((pod) => {
        const explanation = explain(pod, candidate, snapshot);
        return explanation ? [{ ...explanation, resource: candidate.resource }] : [];
      }),
    );
}

export function analyzeEachFailingContainer(
  explain: (failing: FailingContainerContext) => HypothesisWithoutResource | undefined,
): (snapshot: ClusterSnapshot) => Hypothesis[] {
  return (snapshot) =>
    snapshot.candidates.flatMap((candidate) =>
      candidate.examined.flatMap((pod) =>
        listFailingContainers(pod, snapshot.now).flatMap((failing) => {
          const { status, spec } = failing;
          const explanation = explain({
            ...failing,
            snapshot,
            candidate,
            pod,
            who: formatContainerName(status.name, spec?.role),
            waiting: status.state?.is === 'waiting' ? status.state : undefined,
            exit: getLastExit(status),
            events: listContainerEvents(snapshot, pod, status.name),
            logs: snapshot.containerLogs(pod, status.name),
          });
          return explanation
            ? [{ detail: status.name, container: status.name, ...explanation, resource: candidate.resource }]
            : [];
        }),
      ),
    );
}

/** Whether there are pods in scope, and the state of every container in them is known. */
export function hasContainerStates({ workloads }: ClusterSnapshot): boolean {
  const pods = workloads.flatMap((workload) => workload.pods);
  return pods.length > 0 && pods.every(({ statuses }) => statuses?.every(({ state }) => state));
}
