// Whether a pod or a container is failing now, as opposed to starting, finishing or having failed once.
import {
  type Container,
  type ContainerExit,
  type ContainerStatus,
  findCondition,
  findContainer,
  type Pod,
} from '@dod/cluster';
import { MINUTE_MS, SECOND_MS } from '@dod/runtime';

/** How far a failing container gets: it cannot be pulled, cannot be created, or runs and then ends. */
type FailureStage = 'pull' | 'create' | 'exit';

export interface FailingContainer {
  status: ContainerStatus;
  spec: Container | undefined;
  stage: FailureStage;
}

const STARTING = new Set(['ContainerCreating', 'PodInitializing']);
/** A run longer than this shows that the container can work. */
export const STABLE_CONTAINER_RUN_MS = 10 * MINUTE_MS;
const BRIEF_RUN_MS = 30 * SECOND_MS;
const RECENT_EXIT_MS = 15 * MINUTE_MS;
const START_ALLOWANCE_MS = 2 * MINUTE_MS;
const SCHEDULING_ALLOWANCE_MS = 30 * SECOND_MS;

export const elapsedMs = (from: Date | undefined, to: Date | undefined): number | undefined =>
  from && to && to.getTime() - from.getTime();

/** A time that is not known counts as infinitely long ago. */
export const getAgeMs = (at: Date | undefined, now: Date): number => elapsedMs(at, now) ?? Infinity;

export const getLastExit = ({ state, previous }: ContainerStatus): ContainerExit | undefined =>
  state?.is === 'terminated' ? state.exit : (previous ?? undefined);

/** A busy kubelet keeps reporting ContainerCreating for a while after the container has started. */
export const isBeingCreated = ({ state }: ContainerStatus): boolean =>
  state?.is === 'waiting' && state.reason === 'ContainerCreating';

export const getRunDurationMs = (exit: ContainerExit | undefined): number | undefined =>
  elapsedMs(exit?.startedAt, exit?.finishedAt);

export const getUptimeMs = ({ state }: ContainerStatus, now: Date): number | undefined =>
  state?.is === 'running' ? elapsedMs(state.since, now) : undefined;

/** When its present run began, or else its last. */
export const getContainerRunStartTime = (status: ContainerStatus): Date | undefined =>
  status.state?.is === 'running' ? status.state.since : getLastExit(status)?.startedAt;

function shouldKeepRunning({ restartPolicy, owner }: Pod, spec: Container | undefined): boolean {
  if (spec?.role !== 'main') return spec?.role === 'sidecar';
  return restartPolicy ? restartPolicy === 'Always' : Boolean(owner && owner.kind !== 'Job');
}

/** Between two crashes a container runs, and may even be Ready. It has recovered once it outlives its last run. */
function isBetweenCrashes(
  { previous, ready, restarts = 0 }: ContainerStatus,
  since: Date | undefined,
  now: Date,
): boolean {
  const lastRun = getRunDurationMs(previous ?? undefined);
  const uptime = elapsedMs(since, now);
  if (lastRun === undefined || uptime === undefined) return false;
  // A busy kubelet goes on reporting a run that has ended. The more have ended, the likelier that this one has too.
  const usualLag = (restarts > 1 ? Math.min(restarts, 3) * 15 : 10) * SECOND_MS;
  // One that keeps failing by itself, and has not become ready since, shows no sign of recovery.
  const lag = restarts > 1 && ready === false && previous?.code === 1 ? START_ALLOWANCE_MS : usualLag;
  if (uptime > Math.min(1.5 * lastRun + lag, RECENT_EXIT_MS)) return false;
  return previous?.reason === 'OOMKilled' || lastRun <= (restarts > 1 ? STABLE_CONTAINER_RUN_MS : BRIEF_RUN_MS);
}

function classifyFailure(
  pod: Pod,
  status: ContainerStatus,
  spec: Container | undefined,
  now: Date,
): FailureStage | undefined {
  const { state } = status;
  // When a pod ends, its sidecars are killed.
  if (!state || (pod.phase === 'Failed' && spec?.role === 'sidecar')) return undefined;
  if (state.is === 'running') return isBetweenCrashes(status, state.since, now) ? 'exit' : undefined;
  if (state.is === 'terminated') return state.exit.code || shouldKeepRunning(pod, spec) ? 'exit' : undefined;
  if (!state.reason || STARTING.has(state.reason)) return undefined;
  if (state.reason === 'CrashLoopBackOff') return 'exit';
  return /Image|Registry/.test(state.reason) ? 'pull' : 'create';
}

export function listFailingContainers(pod: Pod, now: Date): FailingContainer[] {
  // The containers of a pod that was evicted, or ran out of time, did not fail by themselves.
  if (pod.phase === 'Failed' && pod.reason) return [];
  return (pod.statuses ?? []).flatMap((status) => {
    const spec = findContainer(pod.spec, status.name);
    const stage = classifyFailure(pod, status, spec, now);
    return stage ? [{ status, spec, stage }] : [];
  });
}

/** Undefined for a container that is not failing. */
export const getFailureStage = (pod: Pod, status: ContainerStatus, now: Date): FailureStage | undefined =>
  listFailingContainers(pod, now).find((one) => one.status === status)?.stage;

export function isPodUnhealthy(pod: Pod, now: Date): boolean {
  if (pod.phase === 'Failed' || listFailingContainers(pod, now).length > 0) return true;
  // A batch pod stops being Ready as soon as one of its containers is done.
  const isFinishing =
    pod.phase === 'Running' && pod.statuses?.some(({ name, state }) => state?.is === 'terminated' && isMain(pod, name));
  return pod.ready === false && !isFinishing;
}

const isMain = ({ spec }: Pod, name: string): boolean => findContainer(spec, name)?.role === 'main';

export const getUnreadyMs = (pod: Pod, now: Date): number | undefined =>
  elapsedMs(findCondition(pod, 'Ready')?.since ?? pod.createdAt, now);

/** Whether an unhealthy pod has been unready for longer than its probes allow for start-up. */
export function isPodUnreadyTooLong(pod: Pod, now: Date): boolean {
  if (pod.phase === 'Failed' || listFailingContainers(pod, now).length > 0) return true;
  const allowedSeconds = (pod.spec?.containers ?? []).map(({ probes: { startup, readiness } = {} }) => {
    const toStart = startup ? startup.delaySeconds + startup.periodSeconds * startup.failureThreshold : 0;
    return toStart + (readiness?.delaySeconds ?? 0);
  });
  const allowance =
    findCondition(pod, 'PodScheduled')?.status === 'False'
      ? SCHEDULING_ALLOWANCE_MS
      : START_ALLOWANCE_MS + Math.max(0, ...allowedSeconds) * SECOND_MS;
  return (getUnreadyMs(pod, now) ?? Infinity) > allowance;
}
