// Workloads whose pods the API server will not create, and what it said.
import { conditionOf, type Workload } from '@dod/cluster';
import { MINUTE } from '@dod/runtime';
import type { Scene } from '../../analyzer.ts';
import type { Complaint } from '../../signs/complaint.ts';
import { elapsed } from '../../signs/health.ts';
import type { Located } from '../../stages/locate.ts';
import { openRuns, type Patient } from '../../stages/patients.ts';

/** A controller that is refused tries again at least this often. */
const RETRY_MS = 20 * MINUTE;

const podlessRuns = (patient: Patient): Workload[] =>
  openRuns(patient).filter(
    ({ name, paused, conditions }) =>
      !paused &&
      conditions?.every(({ status }) => status !== 'True') &&
      !patient.pods.some(({ owner }) => owner?.name === name),
  );

function lacksPods(patient: Patient): boolean {
  const { workload, pods, ailing } = patient;
  if (!workload) return false;
  if (conditionOf(workload, 'ReplicaFailure')?.status === 'True') return true;
  // A StatefulSet creates no pod until those before it are ready.
  if (workload.kind === 'StatefulSet' && ailing.length > 0) return false;
  const { desired = 0, ready = 0 } = workload;
  return Math.max(pods.length, ready) < desired || podlessRuns(patient).length > 0;
}

/** Those in scope that have fewer pods than they want. A quota stands for its whole namespace. */
export const starved = ({ scope, patients, neighbours }: Located): Patient[] =>
  (scope.target?.kind === 'ResourceQuota' ? neighbours : patients).filter(lacksPods);

/** The objects that create a workload's pods. */
export const creatorsOf = (patient: Patient): (Workload | Patient['revisions'][number])[] =>
  [...new Set([patient.workload, patient.revisions[0], ...podlessRuns(patient)])].filter((one) => one !== undefined);

/** The latest refusal, unless a pod has been created since. */
export function refusalOf(patient: Patient, scene: Scene): Complaint | undefined {
  const { workload } = patient;
  const failure = workload && conditionOf(workload, 'ReplicaFailure');
  const isFailing = failure?.status === 'True';
  const events = creatorsOf(patient).flatMap((creator) => scene.eventsOf(creator) ?? []);
  const latest = (wanted: string): (typeof events)[number] | undefined =>
    events
      .filter(({ reason }) => reason === wanted)
      .sort((one, other) => Number(one.lastSeen ?? 0) - Number(other.lastSeen ?? 0))
      .at(-1);

  const event = latest('FailedCreate');
  const isOver =
    (elapsed(event?.lastSeen, latest('SuccessfulCreate')?.lastSeen) ?? 0) > 0 ||
    (elapsed(event?.lastSeen, scene.now) ?? 0) > RETRY_MS;
  // The condition keeps the first refusal's message, so an event is the fresher of the two.
  if (event && !isOver) return { from: event, message: event.message };
  if (workload && isFailing && failure.message) return { from: workload, message: failure.message };
  return event && isFailing ? { from: event, message: event.message } : undefined;
}
