// Reads the logs of failed runs and of running containers.
import { keyOf, type Log, type LogRequest, type Pod } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import type { Scene, Suspect } from '../analyzer.ts';
import type { Reader } from '../reader.ts';
import { remembered } from '../remembered.ts';
import { failingContainers, lastExit } from '../signs/health.ts';
import { type Runs, troublesIn } from '../signs/troubles.ts';
import type { Located } from './locate.ts';
import type { Patient } from './patients.ts';
import { type Witness, witnessRequests } from './witnesses.ts';

/** Replicas fail alike, so a few of them tell the story. */
const PODS_WITH_LOGS = 2;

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

/** Gives the logs that arrived, by the key that `keyFor` gives each request. */
async function readLogs(
  reader: Reader,
  requests: LogRequest[],
  keyFor: (request: LogRequest) => string | undefined,
): Promise<(key: string) => Log[]> {
  const answers = await Promise.all(requests.map(async (request) => ({ ...request, log: await reader.log(request) })));
  const byKey = groupBy(answers, keyFor);
  return (key) => (byKey.get(key) ?? []).flatMap(({ log }) => log ?? []);
}

function stateOf({ pod, container }: Witness): 'serving' | 'unready' | 'retrying' {
  const status = pod.statuses?.find(({ name }) => name === container);
  if (status?.ready !== false) return 'serving';
  return status.previous?.code === 1 ? 'retrying' : 'unready';
}

/** What each workload's failed runs said, and what its running containers say. */
async function hearWorkloads(
  reader: Reader,
  located: Located,
  failed: LogRequest[],
): Promise<Pick<Scene, 'heardFrom' | 'troublesOf'>> {
  const owners = new Map(
    located.neighbours.flatMap(({ resource, pods }) => pods.map((pod) => [keyOf(pod), keyOf(resource)])),
  );
  async function read(requests: LogRequest[]): Promise<(patient: Patient) => Log[]> {
    const logsOf = await readLogs(reader, requests, ({ pod }) => owners.get(keyOf(pod)));
    return ({ resource }) => logsOf(keyOf(resource));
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

export async function hear(
  reader: Reader,
  located: Located,
  suspects: Suspect[],
): Promise<Pick<Scene, 'logsOf' | 'heardFrom' | 'troublesOf'>> {
  const logged = suspects.flatMap(({ examined }) => examined.slice(0, PODS_WITH_LOGS));
  const failed = logged.flatMap((pod) => logRequests(pod, located.now));
  const unready = logged.flatMap((pod) => unreadyLogRequests(pod, located.now));
  const [logsOf, heard] = await Promise.all([
    readLogs(reader, [...failed, ...unready], ({ pod, container }) => `${keyOf(pod)}/${container}`),
    hearWorkloads(reader, located, failed),
  ]);
  return { ...heard, logsOf: (pod, container) => logsOf(`${keyOf(pod)}/${container}`) };
}
