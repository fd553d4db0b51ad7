// What changed, when, and whether the fault came with it.
import type { Pod, Revision } from '@dod/cluster';
import { DAY, HOUR, MINUTE } from '@dod/runtime';
import type { Patient } from '../stages/patients.ts';
import { type Change, changesBetween } from './changes.ts';
import { elapsed, failingContainers, LONG_RUN_MS, lastExit, lengthOfRun } from './health.ts';

export interface Rollout {
  /** The revision that brought the present spec, and when. */
  revision: Revision;
  number: number;
  at: Date;
  /** The last revision that is not known to be bad, and what differs from it. */
  baseline: Revision;
  changes: Change[];
  /** Whether the fault came with it. */
  blamed: boolean;
}

const RECENT_MS = 2 * HOUR;
/** While the old pods still serve beside the failing new ones, the comparison holds for longer. */
const RECENT_WHILE_STUCK_MS = DAY;
const PROVEN_AFTER_MS = 2 * MINUTE;

function runs({ owner, labels }: Pod, { kind, name }: Revision): boolean | undefined {
  if (kind === 'ReplicaSet') return owner ? owner.name === name : undefined;
  // A StatefulSet labels its pods with the revision's name, and a DaemonSet with only the hash that ends it.
  const hash = labels?.['controller-revision-hash'];
  return hash === undefined ? undefined : name === hash || name.endsWith(`-${hash}`);
}

export function isOutdated(pod: Pod, { revisions: [current] }: Patient): boolean {
  return current?.number !== undefined && runs(pod, current) === false;
}

const podsOf = (pods: Pod[], revision: Revision): Pod[] => pods.filter((pod) => runs(pod, revision));

/** Where that was not recorded, its oldest pod tells. */
const startOf = (revision: Revision, { pods }: Patient): Date | undefined =>
  revision.rolledOutAt ?? podsOf(pods, revision).at(-1)?.createdAt;

const isWithin = (at: Date | undefined, ms: number, now: Date): at is Date =>
  (elapsed(at, now) ?? Number.POSITIVE_INFINITY) <= ms;

/** The workload's latest rollout, whatever it changed, if it was recent and not the first. */
export function latestRollout(patient: Patient, now: Date): Pick<Rollout, 'number' | 'at' | 'changes'> | undefined {
  const [current, previous] = patient.revisions;
  if (current?.number === undefined || !previous) return undefined;
  const at = startOf(current, patient);
  if (!isWithin(at, RECENT_MS, now)) return undefined;
  return { number: current.number, at, changes: changesBetween(previous.template, current.template) };
}

/** Someone rolled back from it to the current revision. */
function wasAbandoned(revision: Revision, current: Revision): boolean {
  const left = current.formerly?.at(-1);
  return left !== undefined && (revision.number ?? 0) > left && !revision.formerly?.length;
}

function symptomsOf(pod: Pod, now: Date): string[] {
  const failing = failingContainers(pod, now);
  return failing.length > 0 ? failing.map(({ status, symptom }) => `${status.name} ${symptom}`) : [pod.phase ?? ''];
}

function cameWith(current: Revision, patient: Patient, baselineServes: boolean, now: Date): boolean {
  const sick = podsOf(patient.ailing, current);
  const ailing = new Set(patient.ailing);
  const hasWorked =
    podsOf(patient.pods, current).some((pod) => !ailing.has(pod) && !isWithin(pod.createdAt, PROVEN_AFTER_MS, now)) ||
    sick.some((pod) =>
      failingContainers(pod, now).some(({ status }) => (lengthOfRun(lastExit(status)) ?? 0) > LONG_RUN_MS),
    );
  const symptoms = new Set(sick.flatMap((pod) => symptomsOf(pod, now)));
  const isShared = patient.ailing.some(
    (pod) => isOutdated(pod, patient) && symptomsOf(pod, now).some((symptom) => symptoms.has(symptom)),
  );
  // A revision that cannot even create its pods has none to be sick.
  const isFailing = sick.length > 0 || (baselineServes && podsOf(patient.pods, current).length === 0);
  return isFailing && !hasWorked && (baselineServes || !isShared);
}

/** Compares the current revision with the last good one. Undefined when they are alike, or the change is not recent. */
export function recentRollout(patient: Patient, now: Date): Rollout | undefined {
  const { revisions, pods, ailing } = patient;
  const [current, ...earlier] = revisions;
  if (!current) return undefined;
  const differs = (revision: Revision): boolean => changesBetween(revision.template, current.template).length > 0;

  const sound = earlier.filter((revision) => podsOf(ailing, revision).length === 0);
  const serving = sound.find((revision) => podsOf(pods, revision).length > 0);
  const baseline = serving ?? sound.find((revision) => differs(revision) && !wasAbandoned(revision, current));
  if (!baseline || !differs(baseline)) return undefined;

  // Restarts since then made new revisions of the same spec.
  const revision = revisions[revisions.findIndex(differs) - 1] ?? current;
  const at = startOf(revision, patient);
  const leftAt = startOf(revisions[revisions.indexOf(baseline) - 1] ?? current, patient);
  if (revision.number === undefined || !at || !isWithin(leftAt, serving ? RECENT_WHILE_STUCK_MS : RECENT_MS, now)) {
    return undefined;
  }
  return {
    revision,
    number: revision.number,
    at,
    baseline,
    changes: changesBetween(baseline.template, current.template),
    blamed: cameWith(current, patient, serving !== undefined, now),
  };
}
