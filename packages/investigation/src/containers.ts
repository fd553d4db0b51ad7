// For analyzers that judge one suspect, pod or failing container at a time.

import type { ClusterEvent, Exit, Log, Observed, Pod } from '@dod/cluster';
import { type Lines, type LogLine, lastLine, lastWords } from '@dod/logs';
import type { Hypothesis, Scene, Suspect } from './analyzer.ts';
import { type FailingContainer, failingContainers, lastExit } from './signs/health.ts';
import { container, type Text } from './words/text.ts';

export interface ContainerCase extends FailingContainer {
  scene: Scene;
  suspect: Suspect;
  pod: Pod;
  /** The container, as the subject of a sentence. */
  who: Text;
  /** Why it is waiting, if it is. */
  waiting: { reason?: string; message?: string } | undefined;
  /** How its latest run ended. */
  exit: Exit | undefined;
  /** The pod's events, without those about its other containers. Oldest first. */
  events: ClusterEvent[];
  logs: Log[];
}

export type Explanation = Omit<Hypothesis, 'resource'>;

/** Where the source does not say which container an event is about, its message may. */
export function eventsOfContainer(scene: Scene, pod: Pod, name: string): ClusterEvent[] {
  return (scene.eventsOf(pod) ?? []).filter(
    (event) => (event.container ?? /^Container (\S+) failed /.exec(event.message)?.[1] ?? name) === name,
  );
}

/** A line from the latest run that has one, or else from the container's termination message. */
export function lineFrom(
  { pod, logs, exit }: Pick<ContainerCase, 'pod' | 'logs' | 'exit'>,
  pick: (log: Lines) => LogLine | undefined,
): (LogLine & { from: Observed }) | undefined {
  const outputs = [...logs, { observation: pod.observation, lines: exit?.message?.trim().split('\n') ?? [] }];
  return outputs.flatMap((from) => {
    const line = pick(from);
    return line ? [{ ...line, from }] : [];
  })[0];
}

/** A termination message is written to say why the program ended, where a log's last line may say anything. */
export const partingLine = (ended: Parameters<typeof lineFrom>[0]): ReturnType<typeof lineFrom> =>
  lineFrom({ ...ended, logs: [] }, lastLine) ?? lineFrom(ended, lastWords);

export const eachSuspect =
  (explain: (suspect: Suspect, scene: Scene) => Hypothesis[]) =>
  (scene: Scene): Hypothesis[] =>
    scene.suspects.flatMap((suspect) => explain(suspect, scene));

export function eachExaminedPod(
  explain: (pod: Pod, suspect: Suspect, scene: Scene) => Explanation | undefined,
): (scene: Scene) => Hypothesis[] {
  return (scene) =>
    scene.suspects.flatMap((suspect) =>
      suspect.examined.flatMap((pod) => {
        const explanation = explain(pod, suspect, scene);
        return explanation ? [{ ...explanation, resource: suspect.resource }] : [];
      }),
    );
}

export function eachFailingContainer(
  explain: (failing: ContainerCase) => Explanation | undefined,
): (scene: Scene) => Hypothesis[] {
  return (scene) =>
    scene.suspects.flatMap((suspect) =>
      suspect.examined.flatMap((pod) =>
        failingContainers(pod, scene.now).flatMap((failing) => {
          const { status, spec } = failing;
          const explanation = explain({
            ...failing,
            scene,
            suspect,
            pod,
            who: container(status.name, spec?.role),
            waiting: status.state?.is === 'waiting' ? status.state : undefined,
            exit: lastExit(status),
            events: eventsOfContainer(scene, pod, status.name),
            logs: scene.logsOf(pod, status.name),
          });
          return explanation
            ? [{ detail: status.name, container: status.name, ...explanation, resource: suspect.resource }]
            : [];
        }),
      ),
    );
}

/** Whether there are pods in scope, and the state of every container in them is known. */
export function knowsContainers({ patients }: Scene): boolean {
  const pods = patients.flatMap((patient) => patient.pods);
  return pods.length > 0 && pods.every(({ statuses }) => statuses?.every(({ state }) => state));
}
