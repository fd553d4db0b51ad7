import { type ClusterEvent, type ClusterObject, keyOf, type Log, type LogRequest, type Pod } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import type { Analyzer, Scene, Suspect } from '../analyzer.ts';
import { buildGraph, withDependencies } from '../graph/graph.ts';
import type { Reader } from '../reader.ts';
import { remembered } from '../remembered.ts';
import { isAbnormal } from '../signs/abnormal.ts';
import { failingContainers, lastExit } from '../signs/health.ts';
import { isOutdated, recentRollout } from '../signs/rollout.ts';
import { type Runs, troublesIn } from '../signs/troubles.ts';
import type { Located } from './locate.ts';
import type { Patient } from './patients.ts';
import { type Witness, witnessRequests } from './witnesses.ts';

/** Replicas fail alike, so a few of them tell the story. */
const PODS_WITH_LOGS = 2;
const MOST_STEPS_BY_LOG = 3;

function toSuspect(patient: Patient, now: Date): Suspect {
  const failing = new Set(patient.ailing.filter((pod) => failingContainers(pod, now).length > 0));
  const current = patient.ailing.filter((pod) => !isOutdated(pod, patient));
  const examined = (current.some((pod) => failing.has(pod)) ? current : patient.ailing).toSorted(
    (one, other) => Number(failing.has(other)) - Number(failing.has(one)),
  );
  return { ...patient, examined, rollout: recentRollout(patient, now) };
}

/** The API serves the last run of a stopped container as its current log, and the run before that as the previous one. */
function logRequests(pod: Pod, now: Date): LogRequest[] {
  return failingContainers(pod, now).flatMap(({ status }) => {
    if (!lastExit(status)) return [];
    const runs = status.state?.is === 'running' ? [true, false] : status.restarts === 0 ? [false] : [false, true];
    return runs.map((previous) => ({ pod, container: status.name, previous }));
  });
}

function unreadyLogRequests(pod: Pod, now: Date): LogRequest[] {
  const failing = new Set(failingContainers(pod, now).map(({ status }) => status));
  return (pod.statuses ?? [])
    .filter((status) => status.state?.is === 'running' && status.ready === false && !failing.has(status))
    .map(({ name }) => ({ pod, container: name, previous: false }));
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

async function readLogs(reader: Reader, requests: LogRequest[]): Promise<(pod: Pod, container: string) => Log[]> {
  const answers = await Promise.all(requests.map(async (request) => ({ ...request, log: await reader.log(request) })));
  const byContainer = groupBy(answers, ({ pod, container }) => `${keyOf(pod)}/${container}`);
  return (pod, container) => (byContainer.get(`${keyOf(pod)}/${container}`) ?? []).flatMap(({ log }) => log ?? []);
}

function stateOf({ pod, container }: Witness): 'serving' | 'unready' | 'retrying' {
  const status = pod.statuses?.find(({ name }) => name === container);
  if (status?.ready !== false) return 'serving';
  return status.previous?.code === 1 ? 'retrying' : 'unready';
}

/** What each workload's failed runs said, and what its running containers say. */
async function hear(
  reader: Reader,
  located: Located,
  failed: LogRequest[],
): Promise<Pick<Scene, 'heardFrom' | 'troublesOf'>> {
  const owners = new Map(
    located.neighbours.flatMap(({ resource, pods }) => pods.map((pod) => [keyOf(pod), keyOf(resource)])),
  );
  async function read(requests: LogRequest[]): Promise<(patient: Patient) => Log[]> {
    const answers = await Promise.all(
      requests.map(async (request) => ({ ...request, log: await reader.log(request) })),
    );
    const byOwner = groupBy(answers, ({ pod }) => owners.get(keyOf(pod)));
    return ({ resource }) => (byOwner.get(keyOf(resource)) ?? []).flatMap(({ log }) => log ?? []);
  }
  const witnesses = groupBy(witnessRequests(located, reader.logAllowance), stateOf);
  const [ended, retrying, unready, serving] = await Promise.all([
    read(failed),
    read(witnesses.get('retrying') ?? []),
    read(witnesses.get('unready') ?? []),
    read(witnesses.get('serving') ?? []),
  ]);
  // Where the run that crashed left no log, the next attempt meets the same errors.
  const runsOf = (one: Patient): Runs => ({
    ended: ended(one).length > 0 ? ended(one) : retrying(one),
    unready: [...retrying(one), ...unready(one)],
    serving: serving(one),
  });
  return {
    heardFrom: (patient) => [...new Set([ended, retrying, unready, serving].flatMap((logsOf) => logsOf(patient)))],
    troublesOf: remembered(
      (patient: Patient) => troublesIn(runsOf(patient)),
      ({ resource }) => keyOf(resource),
    ),
  };
}

async function readScene(reader: Reader, located: Located, analyzers: Analyzer[]): Promise<Scene> {
  const { now } = located;
  const suspects = located.suspects.map((patient) => toSuspect(patient, now));
  const objects = suspects.flatMap(({ workload, revisions, jobs, ailing }) =>
    [workload, revisions[0], ...jobs, ...ailing].filter((one) => one !== undefined),
  );
  const logged = suspects.flatMap(({ examined }) => examined.slice(0, PODS_WITH_LOGS));
  const failed = logged.flatMap((pod) => logRequests(pod, now));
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

  const [events, logsOf, heard] = await Promise.all([
    watched.then((others) => readEvents(reader, [...objects, ...located.suspectNodes, ...others])),
    readLogs(reader, [...failed, ...logged.flatMap((pod) => unreadyLogRequests(pod, now))]),
    hear(reader, located, failed),
  ]);
  return {
    ...located,
    ...heard,
    suspects,
    listed: reader.listed,
    nodeOutputs: reader.nodeOutputs ?? [],
    eventsOf: (object) => events.get(keyOf(object)),
    logsOf,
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
