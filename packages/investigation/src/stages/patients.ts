import {
  type ClusterObject,
  conditionOf,
  keyOf,
  type Pod,
  type Ref,
  type Revision,
  refOf,
  type Workload,
} from '@dod/cluster';
import { isAiling } from '../signs/health.ts';

/** What a person would change, with all that belongs to it: a workload, or a pod that has no controller. */
export interface Patient {
  resource: Ref;
  /** Undefined for a bare pod, and for a controller that the model does not know or could not read. */
  workload: Workload | undefined;
  /** The latest first. */
  revisions: Revision[];
  /** A CronJob's Jobs. */
  jobs: Workload[];
  /** The pods that count: neither on their way out nor left over from the past. */
  pods: Pod[];
  /** Those of `pods` that are not ready, or are failing. They may be merely starting. */
  ailing: Pod[];
  /** The keys of everything that it owns, its own included. */
  members: Set<string>;
}

/** Even when an operator owns one of these, it is what the model knows, and what an alert names. */
const STANDS_FOR_ITSELF = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob']);

const newestFirst = (one: ClusterObject, other: ClusterObject): number =>
  Number(other.createdAt ?? 0) - Number(one.createdAt ?? 0);

/** The runs of a Job or CronJob that no later success has made good. */
export function openRuns({ workload, jobs }: Patient): Workload[] {
  const runs = workload?.kind === 'Job' ? [workload] : jobs.toSorted(newestFirst);
  const success = runs.findIndex((job) => conditionOf(job, 'Complete')?.status === 'True');
  return success === -1 ? runs : runs.slice(0, success);
}

function counts(pod: Pod, patient: Patient): boolean {
  if (pod.deleting || pod.phase === 'Succeeded') return false;
  if (pod.owner?.kind === 'Job' && patient.workload)
    return openRuns(patient).some(({ name }) => name === pod.owner?.name);
  // A controller replaces a pod that was evicted, and leaves the remains lying about.
  return pod.phase !== 'Failed' || patient.resource.kind === 'Pod' || pod.owner?.kind === 'Job';
}

/** Groups objects under their topmost owners. */
export function groupPatients(workloads: Workload[], revisions: Revision[], pods: Pod[], now: Date): Patient[] {
  const objects = new Map<string, ClusterObject>([...workloads, ...revisions, ...pods].map((one) => [keyOf(one), one]));
  const patients = new Map<string, Patient>();

  function ownerOf(ref: Ref): Ref | undefined {
    const owner = STANDS_FOR_ITSELF.has(ref.kind) ? undefined : objects.get(keyOf(ref))?.owner;
    // A static pod is owned by its Node, which is not the thing to change.
    return owner && owner.kind !== 'Node' ? owner : undefined;
  }

  function patientOf(object: ClusterObject): Patient {
    const parent = ownerOf(object) ?? object;
    const top = ownerOf(parent) ?? parent;
    const patient = patients.get(keyOf(top)) ?? {
      resource: refOf(top),
      workload: undefined,
      revisions: [],
      jobs: [],
      pods: [],
      ailing: [],
      members: new Set<string>(),
    };
    patients.set(keyOf(top), patient);
    for (const member of [object, parent, top]) patient.members.add(keyOf(member));
    return patient;
  }

  for (const workload of workloads) {
    const patient = patientOf(workload);
    if (keyOf(workload) === keyOf(patient.resource)) patient.workload = workload;
    else patient.jobs.push(workload);
  }
  for (const revision of revisions.toSorted((one, other) => (other.number ?? 0) - (one.number ?? 0))) {
    patientOf(revision).revisions.push(revision);
  }
  for (const pod of pods.toSorted(newestFirst)) {
    const patient = patientOf(pod);
    if (!counts(pod, patient)) continue;
    patient.pods.push(pod);
    if (isAiling(pod, now)) patient.ailing.push(pod);
  }
  return [...patients.values()].filter(({ workload }) => !workload?.deleting);
}

export function byResource<T extends Patient>(patients: T[]): (ref: Ref) => T | undefined {
  const index = new Map(patients.map((patient) => [keyOf(patient.resource), patient]));
  return (ref) => index.get(keyOf(ref));
}

export const isBatch = ({ resource }: Patient): boolean => resource.kind === 'Job' || resource.kind === 'CronJob';
