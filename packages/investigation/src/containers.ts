// For analyzers that judge one failing container at a time.
import type { ClusterEvent, Exit, Log, Pod } from '@dod/cluster';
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
            events: (scene.eventsOf(pod) ?? []).filter((event) => (event.container ?? status.name) === status.name),
            logs: scene.logsOf(pod, status.name),
          });
          return explanation ? [{ ...explanation, resource: suspect.resource }] : [];
        }),
      ),
    );
}

/** Whether there are pods in scope, and the state of every container in them is known. */
export function knowsContainers({ patients }: Scene): boolean {
  const pods = patients.flatMap((patient) => patient.pods);
  return pods.length > 0 && pods.every(({ statuses }) => statuses?.every(({ state }) => state));
}
