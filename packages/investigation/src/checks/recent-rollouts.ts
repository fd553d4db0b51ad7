// What changed, when, and whether the fault came with it.

import type { Pod, WorkloadRevision } from '@dod/cluster';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@dod/runtime';
import type { Rollout, SpecChange, Workload } from '../types/index.ts';
import { findConfigChangesSinceBaseline } from './config-changes.ts';
import {
  getAgeMs,
  getLastExit,
  getRunDurationMs,
  listFailingContainers,
  STABLE_CONTAINER_RUN_MS,
} from './pod-health.ts';
import { diffPodTemplates } from './pod-template-diff.ts';

export const RECENT_CHANGE_WINDOW_MS = 2 * HOUR_MS;
/** While the old pods still serve beside the failing new ones, the comparison holds for longer. */
const RECENT_WHILE_STUCK_MS = DAY_MS;
const PROVEN_AFTER_MS = 2 * MINUTE_MS;

/** Stands among a rollout's changes for those of its ConfigMaps and Secrets. */
export const CONFIG_CHANGE_FIELD_NAME = 'configuration';

function runsRevision({ owner, labels }: Pod, { kind, name }: WorkloadRevision): boolean | undefined {
  if (kind === 'ReplicaSet') return owner ? owner.name === name : undefined;
  // A StatefulSet labels its pods with the revision's name, and a DaemonSet with only the hash that ends it.
  const hash = labels?.['controller-revision-hash'];
  return hash === undefined ? undefined : name === hash || name.endsWith(`-${hash}`);
}

export function isOutdatedPod(pod: Pod, { revisions: [current] }: Workload): boolean {
  return current?.number !== undefined && runsRevision(pod, current) === false;
}

const filterByRevision = (pods: Pod[], revision: WorkloadRevision): Pod[] =>
  pods.filter((pod) => runsRevision(pod, revision));

/**
 * When a revision was rolled out. Nothing records a return to an old one, but that came after the revision that it replaced,
 * and no later than its first new pod or its controller's last write.
 */
function getRolloutTime(revision: WorkloadRevision, { pods, revisions }: Workload): Date | undefined {
  const replaced = revisions.slice(revisions.indexOf(revision) + 1);
  const after = Math.max(0, ...replaced.map(({ rolledOutAt, createdAt }) => Number(rolledOutAt ?? createdAt ?? 0)));
  const { rolledOutAt, writtenAt } = revision;
  if (rolledOutAt && Number(rolledOutAt) >= after) return rolledOutAt;
  return [writtenAt, ...filterByRevision(pods, revision).map(({ createdAt }) => createdAt)]
    .filter((at) => Number(at) >= after)
    .sort((one, other) => Number(one) - Number(other))[0];
}

const isWithin = (at: Date | undefined, ms: number, now: Date): at is Date => getAgeMs(at, now) <= ms;

interface RolloutRecord extends Pick<Rollout, 'number' | 'at' | 'changes'> {
  /** The number that the revision had before, if this was a rollback. */
  returnedTo: number | undefined;
}

/** A checksum is outside the spec, and still says why a rollout happened. */
const diffChecksums = ({ template: before }: WorkloadRevision, { template: after }: WorkloadRevision): SpecChange[] =>
  Object.entries(after?.checksums ?? {}).flatMap(([field, value]) =>
    (before?.checksums?.[field] ?? value) === value ? [] : [{ field: `${field} annotation` }],
  );

/** The workload's recent rollouts, whatever they changed, the latest first. The first of all is not one. */
export function listRecentRollouts(workload: Workload, now: Date): RolloutRecord[] {
  const { revisions } = workload;
  return revisions.flatMap((revision, place) => {
    const { number, formerly, template } = revision;
    // A revision that was returned to has left its place in the order.
    const previous = revisions.find((one) => one.formerly?.includes((number ?? 0) - 1)) ?? revisions[place + 1];
    const at = previous && getRolloutTime(revision, workload);
    if (number === undefined || !previous || !isWithin(at, RECENT_CHANGE_WINDOW_MS, now)) return [];
    const changes = [...diffPodTemplates(previous.template, template), ...diffChecksums(previous, revision)];
    return [{ number, at, changes, returnedTo: formerly?.at(-1) }];
  });
}

export function findLatestRollout(workload: Workload, now: Date): RolloutRecord | undefined {
  return listRecentRollouts(workload, now).find(({ number }) => number === workload.revisions[0]?.number);
}

/** Whether someone rolled back from `revision` to the current one. */
function wasAbandoned(revision: WorkloadRevision, current: WorkloadRevision): boolean {
  const left = current.formerly?.at(-1);
  return left !== undefined && (revision.number ?? 0) > left && !revision.formerly?.length;
}

function listSymptoms(pod: Pod, now: Date): string[] {
  const failing = listFailingContainers(pod, now);
  return failing.length > 0
    ? failing.map(({ status, stage: symptom }) => `${status.name} ${symptom}`)
    : [pod.phase ?? ''];
}

function didRolloutCauseFault(
  current: WorkloadRevision,
  workload: Workload,
  baselineServes: boolean,
  now: Date,
): boolean {
  const unhealthyCurrent = filterByRevision(workload.unhealthy, current);
  const unhealthy = new Set(workload.unhealthy);
  const hasWorked =
    filterByRevision(workload.pods, current).some(
      (pod) => !unhealthy.has(pod) && !isWithin(pod.createdAt, PROVEN_AFTER_MS, now),
    ) ||
    unhealthyCurrent.some((pod) =>
      listFailingContainers(pod, now).some(
        ({ status }) => (getRunDurationMs(getLastExit(status)) ?? 0) > STABLE_CONTAINER_RUN_MS,
      ),
    );
  const symptoms = new Set(unhealthyCurrent.flatMap((pod) => listSymptoms(pod, now)));
  const isShared = workload.unhealthy.some(
    (pod) => isOutdatedPod(pod, workload) && listSymptoms(pod, now).some((symptom) => symptoms.has(symptom)),
  );
  // A revision that cannot create its pods is failing, although it has no unhealthy pod.
  const isFailing =
    unhealthyCurrent.length > 0 || (baselineServes && filterByRevision(workload.pods, current).length === 0);
  return isFailing && !hasWorked && (baselineServes || !isShared);
}

/** Compares the current revision with the last good one. Undefined when they are alike, or the change is not recent. */
export function findRecentSpecRollout(workload: Workload, now: Date): Rollout | undefined {
  const { revisions, pods, unhealthy } = workload;
  const [current, ...earlier] = revisions;
  if (!current) return undefined;
  const currentAt = getRolloutTime(current, workload) ?? now;
  const differs = (revision: WorkloadRevision): boolean =>
    revision !== current &&
    (diffPodTemplates(revision.template, current.template).length > 0 ||
      findConfigChangesSinceBaseline(workload, revision, current, currentAt).length > 0);

  const healthyRevisions = earlier.filter((revision) => filterByRevision(unhealthy, revision).length === 0);
  const serving = healthyRevisions.find((revision) => filterByRevision(pods, revision).length > 0);
  const baseline =
    serving ?? healthyRevisions.find((revision) => differs(revision) && !wasAbandoned(revision, current));
  if (!baseline || !differs(baseline)) return undefined;

  // Restarts since then made new revisions of the same spec.
  const revision = revisions[revisions.findIndex(differs) - 1] ?? current;
  const at = getRolloutTime(revision, workload);
  const leftAt = getRolloutTime(revisions[revisions.indexOf(baseline) - 1] ?? current, workload);
  if (
    revision.number === undefined ||
    !at ||
    !isWithin(leftAt, serving ? RECENT_WHILE_STUCK_MS : RECENT_CHANGE_WINDOW_MS, now)
  ) {
    return undefined;
  }
  const configuration = findConfigChangesSinceBaseline(workload, baseline, current, at);
  return {
    revision,
    number: revision.number,
    at,
    baseline,
    changes: [
      ...(configuration.length > 0 ? [{ field: CONFIG_CHANGE_FIELD_NAME }] : []),
      ...diffPodTemplates(baseline.template, current.template),
    ],
    configuration,
    blamed: didRolloutCauseFault(current, workload, serving !== undefined, now),
  };
}
