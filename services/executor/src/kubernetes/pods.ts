// Whether a set of pods shows that a fault is gone.
import type { V1ContainerStatus, V1PodCondition, V1PodStatus } from '@kubernetes/client-node';
import type { Health } from '../engine/step.ts';
import type { Baseline } from './action.ts';
import { digest, type KubeObject } from './objects.ts';

export interface Pod extends KubeObject {
  status?: V1PodStatus;
}

/** A container may well fail once or twice while something that it needs comes up. */
const CRASH_LOOP_RESTARTS = 3;
const PULLING = /^(?:ErrImagePull|ImagePullBackOff)$/;
const NEVER_PULLED = /^(?:InvalidImageName|ErrImageNeverPull)$/;
const LASTING_PULL_ERROR = /not found|manifest unknown|unauthorized|denied|does not exist/i;

function containersOf({ status }: Pod): V1ContainerStatus[] {
  return [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
}

function restartsOf(pod: Pod): number {
  return containersOf(pod).reduce((sum, { restartCount }) => sum + restartCount, 0);
}

function readiness({ status }: Pod): V1PodCondition | undefined {
  return status?.conditions?.find(({ type }) => type === 'Ready');
}

export function isReady(pod: Pod): boolean {
  return readiness(pod)?.status === 'True';
}

/** Neither on its way out nor left over from an eviction. */
export function isActive({ metadata, status }: Pod): boolean {
  return !metadata.deletionTimestamp && status?.phase !== 'Failed' && status?.phase !== 'Succeeded';
}

export function restartCounts(pods: Pod[]): Record<string, number> {
  return Object.fromEntries(pods.filter(restartsOf).map((pod) => [pod.metadata.uid, restartsOf(pod)]));
}

function trouble(pod: Pod): string {
  const down = containersOf(pod).find(({ ready }) => !ready);
  const exit = down?.state?.terminated ?? down?.lastState?.terminated;
  const waiting = down?.state?.waiting;
  const unscheduled = pod.status?.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  if (exit) return `container ${down?.name} last ended with ${exit.reason}, exit code ${exit.exitCode}`;
  return waiting?.message ?? waiting?.reason ?? unscheduled?.message ?? 'it has not passed its readiness check';
}

function plainFailure(pod: Pod, { restarts: before }: Baseline): string | undefined {
  const restarts = restartsOf(pod) - (before?.[pod.metadata.uid] ?? 0);
  if (restarts >= CRASH_LOOP_RESTARTS)
    return `Pod ${pod.metadata.name} has restarted ${restarts} times: ${trouble(pod)}.`;
  const unpulled = containersOf(pod).find(({ state }) => {
    const { reason = '', message = '' } = state?.waiting ?? {};
    return NEVER_PULLED.test(reason) || (PULLING.test(reason) && LASTING_PULL_ERROR.test(message));
  });
  return unpulled && `Pod ${pod.metadata.name} cannot pull ${unpulled.image}: ${unpulled.state?.waiting?.message}.`;
}

export interface Fleet {
  /** Such as `Deployment shop/cart`. */
  name: string;
  desired: number;
  /** Active pods: those that are meant to stay, and those that the change is to replace. */
  current: Pod[];
  outdated: Pod[];
}

export function fleetHealth({ name, desired, current, outdated }: Fleet, baseline: Baseline): Health {
  const unready = current.filter((pod) => !isReady(pod));
  const [failure] = unready.flatMap((pod) => plainFailure(pod, baseline) ?? []);
  if (failure) return { state: 'broken', reason: failure };

  const count = `${name} has ${current.length - unready.length} of ${desired} pods up to date and ready`;
  const [first] = unready;
  if (first) return { state: 'pending', reason: `${count}. Pod ${first.metadata.name}: ${trouble(first)}.` };
  if (outdated.length > 0) return { state: 'pending', reason: `${count}, and ${outdated.length} still to replace.` };
  if (current.length !== desired) return { state: 'pending', reason: `${count}.` };
  // A restart or a lapse of readiness between two looks still changes the mark.
  const mark = digest(current.map((pod) => [pod.metadata.uid, restartsOf(pod), readiness(pod)?.lastTransitionTime]));
  return { state: 'healthy', reason: `${count}.`, mark };
}
