// Many faults leave every pod Ready, and show only in what a running program says. This picks whose logs to read.
import { type ContainerStatus, keyOf, type LogRequest, type Pod } from '@dod/cluster';
import { engineOf } from '../graph/roles.ts';
import { isBeingCreated, isOverdue } from '../signs/health.ts';
import { latestRollout } from '../signs/rollout.ts';
import type { Located } from './locate.ts';
import type { Patient } from './patients.ts';

export interface Witness extends LogRequest {
  pod: Pod;
}

const MOST_CONTAINERS = 2;
const MESH_PROXY = /^(?:istio|linkerd)-proxy$/;

const isRunning = ({ state }: ContainerStatus): boolean => state?.is === 'running';

function requestsFor({ ailing, pods }: Patient, now: Date): Witness[] {
  const running = [...ailing, ...pods].find(({ statuses }) => statuses?.some(isRunning));
  const pod = running ?? pods.find((one) => one.statuses?.some(isBeingCreated) && !isOverdue(one, now));
  if (!pod) return [];
  return (pod.statuses ?? [])
    .filter((status) => (isRunning(status) || !running) && !MESH_PROXY.test(status.name))
    .map(({ name }) => ({ name, place: pod.spec?.containers.findIndex((one) => one.name === name) ?? 0 }))
    .sort((one, other) => one.place - other.place)
    .slice(0, MOST_CONTAINERS)
    .map(({ name }) => ({ pod, container: name, previous: false, lately: !running || !ailing.includes(pod) }));
}

/** What is in scope and those who call it, the likeliest to have something to say first. */
export function witnessRequests(located: Located, allowance: number): Witness[] {
  const { scope, asked, patients, neighbours, graph, now } = located;
  const callers = asked.flatMap(({ resource }) => graph.dependentsOf(resource).map(({ client }) => client));
  // A database's clients often keep its address in a Secret, so any neighbour may be one.
  const strangers = scope.target && asked.some(engineOf) ? neighbours : [];
  const targets = new Set(scope.target ? asked.map(({ resource }) => keyOf(resource)) : []);
  const interest = (patient: Patient): number =>
    [
      targets.has(keyOf(patient.resource)) && 16,
      patient.ailing.length > 0 && 8,
      located.alertsAbout(patient.resource).length > 0 && 4,
      latestRollout(patient, now) && 2,
      graph.addressesOf(patient).length > 0 && 1,
    ].reduce<number>((sum, points) => sum + (points || 0), 0);

  return [...new Set([...patients, ...callers, ...strangers])]
    .map((patient) => ({ patient, points: interest(patient) }))
    .sort((one, other) => other.points - one.points)
    .flatMap(({ patient }) => requestsFor(patient, now))
    .slice(0, allowance);
}
