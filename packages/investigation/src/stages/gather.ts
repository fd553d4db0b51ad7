import { type ClusterEvent, type ClusterObject, keyOf } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import type { Analyzer, Scene, Suspect } from '../analyzer.ts';
import { buildGraph, withDependencies } from '../graph/graph.ts';
import type { Reader } from '../reader.ts';
import { isAbnormal } from '../signs/abnormal.ts';
import { failingContainers } from '../signs/health.ts';
import { isOutdated, recentRollout } from '../signs/rollout.ts';
import { hear } from './hear.ts';
import type { Located } from './locate.ts';
import { byResource, type Patient } from './patients.ts';

const MOST_STEPS_BY_LOG = 3;

function toSuspect(patient: Patient, now: Date): Suspect {
  const failing = new Set(patient.ailing.filter((pod) => failingContainers(pod, now).length > 0));
  const current = patient.ailing.filter((pod) => !isOutdated(pod, patient));
  const examined = (current.some((pod) => failing.has(pod)) ? current : patient.ailing).toSorted(
    (one, other) => Number(failing.has(other)) - Number(failing.has(one)),
  );
  return { ...patient, examined, rollout: recentRollout(patient, now) };
}

async function readEvents(reader: Reader, objects: ClusterObject[]): Promise<Map<string, ClusterEvent[]>> {
  const known = new Map<string, ClusterEvent[]>();
  await Promise.all(
    [...groupBy(objects, (one) => one.namespace)].map(async ([namespace, about]) => {
      const events = await reader.events(namespace, about);
      if (!events) return;
      const byObject = groupBy(events, (event) => keyOf(event.about));
      for (const object of about) {
        // A StatefulSet's pod shares its name with the pods before it.
        const own = (byObject.get(keyOf(object)) ?? []).filter(
          ({ lastSeen }) => !(lastSeen && object.createdAt && lastSeen < object.createdAt),
        );
        known.set(keyOf(object), own);
      }
    }),
  );
  return known;
}

async function readScene(reader: Reader, located: Located, analyzers: Analyzer[]): Promise<Scene> {
  const { now } = located;
  const suspects = located.suspects.map((patient) => toSuspect(patient, now));
  const objects = suspects.flatMap(({ workload, revisions, jobs, ailing }) =>
    [workload, revisions[0], ...jobs, ...ailing].filter((one) => one !== undefined),
  );

  const lists = suspects.flatMap((suspect) =>
    analyzers
      .flatMap((analyzer) => analyzer.reads?.(suspect) ?? [])
      .map((kind) => reader.list(kind, suspect.resource.namespace)),
  );

  const surveys = analyzers
    .flatMap((analyzer) => analyzer.surveys?.(located) ?? [])
    .map((kind) => reader.survey(kind, located.scope.namespace));
  const watched = Promise.all([...lists, ...surveys]).then(() =>
    analyzers.flatMap((analyzer) => analyzer.watches?.(located, reader.listed) ?? []),
  );

  const [events, heard] = await Promise.all([
    watched.then((others) => readEvents(reader, [...objects, ...located.suspectNodes, ...others])),
    hear(reader, located, suspects),
  ]);
  return {
    ...located,
    ...heard,
    suspects,
    suspectOf: byResource(suspects),
    listed: reader.listed,
    nodeOutputs: reader.nodeOutputs ?? [],
    eventsOf: (object) => events.get(keyOf(object)),
  };
}

/** Stage 2: read events, logs and what the analyzers ask for. A log may name a further dependency, which is then read too. */
export async function gather(
  reader: Reader,
  located: Located,
  analyzers: Analyzer[],
  steps = MOST_STEPS_BY_LOG,
): Promise<Scene> {
  const scene = await readScene(reader, located, analyzers);
  const graph = buildGraph(located.neighbours, reader.listed, (client) =>
    scene.troublesOf(client).flatMap(({ host }) => host ?? []),
  );
  const patients = withDependencies(graph, located.patients);
  if (patients.length === located.patients.length || steps === 0) return { ...scene, graph };
  return gather(reader, { ...located, graph, patients, suspects: patients.filter(isAbnormal) }, analyzers, steps - 1);
}
