// Judges from a set of pods whether a fault is gone.
import { composeText, type Text, text, untranslatedText } from '@dod/runtime';
import type { V1ContainerStatus, V1PodCondition, V1PodStatus } from '@kubernetes/client-node';
import type { TargetHealth } from '../engine/action-step.ts';
import type { HealthBaseline } from './action-definition.ts';
import { hashValue, type KubeObject } from './objects.ts';

export interface Pod extends KubeObject {
  status?: V1PodStatus;
}

/** A container may well fail once or twice while something that it needs comes up. */
const CRASH_LOOP_RESTARTS = 3;
const PULLING = /^(?:ErrImagePull|ImagePullBackOff)$/;
const NEVER_PULLED = /^(?:InvalidImageName|ErrImageNeverPull)$/;
const LASTING_PULL_ERROR = /not found|manifest unknown|unauthorized|denied|does not exist/i;

function listContainers({ status }: Pod): V1ContainerStatus[] {
  return [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
}

function countRestarts(pod: Pod): number {
  return listContainers(pod).reduce((sum, { restartCount }) => sum + restartCount, 0);
}

function readiness({ status }: Pod): V1PodCondition | undefined {
  return status?.conditions?.find(({ type }) => type === 'Ready');
}

export function isPodReady(pod: Pod): boolean {
  return readiness(pod)?.status === 'True';
}

/** Whether the pod is neither terminating nor left over from an eviction. */
export function isPodActive({ metadata, status }: Pod): boolean {
  return !metadata.deletionTimestamp && status?.phase !== 'Failed' && status?.phase !== 'Succeeded';
}

export function countRestartsByPod(pods: Pod[]): Record<string, number> {
  return Object.fromEntries(pods.filter(countRestarts).map((pod) => [pod.metadata.uid, countRestarts(pod)]));
}

function describeSymptom(pod: Pod): Text {
  const down = listContainers(pod).find(({ ready }) => !ready);
  const exit = down?.state?.terminated ?? down?.lastState?.terminated;
  const waiting = down?.state?.waiting;
  const unscheduled = pod.status?.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  if (exit) {
    const [name, { reason, exitCode }] = [down?.name, exit];
    return text(
      `container ${name} last ended with ${reason}, exit code ${exitCode}`,
      `容器 ${name} 上次因 ${reason} 退出，退出码 ${exitCode}`,
    );
  }
  const message = waiting?.message ?? waiting?.reason ?? unscheduled?.message;
  return message === undefined
    ? text('it has not passed its readiness check', '尚未通过就绪检查')
    : untranslatedText(message);
}

function findPermanentFailure(pod: Pod, { restarts: before }: HealthBaseline): Text | undefined {
  const name = `Pod ${pod.metadata.name}`;
  const restarts = countRestarts(pod) - (before?.[pod.metadata.uid] ?? 0);
  if (restarts >= CRASH_LOOP_RESTARTS)
    return composeText(
      (t) => `${name} has restarted ${restarts} times: ${t(describeSymptom(pod))}.`,
      (t) => `${name} 已重启 ${restarts} 次：${t(describeSymptom(pod))}。`,
    );
  const unpulled = listContainers(pod).find(({ state }) => {
    const { reason = '', message = '' } = state?.waiting ?? {};
    return NEVER_PULLED.test(reason) || (PULLING.test(reason) && LASTING_PULL_ERROR.test(message));
  });
  if (!unpulled) return undefined;
  const [image, why] = [unpulled.image, unpulled.state?.waiting?.message];
  return text(`${name} cannot pull ${image}: ${why}.`, `${name} 无法拉取 ${image}：${why}。`);
}

export interface PodSet {
  /** Such as `Deployment shop/cart`. */
  name: string;
  desired: number;
  /** Active pods: those that are meant to stay, and those that the change is to replace. */
  current: Pod[];
  outdated: Pod[];
}

export function evaluatePodHealth(
  { name, desired, current, outdated }: PodSet,
  baseline: HealthBaseline,
): TargetHealth {
  const unready = current.filter((pod) => !isPodReady(pod));
  const [failure] = unready.flatMap((pod) => findPermanentFailure(pod, baseline) ?? []);
  if (failure) return { state: 'broken', reason: failure };

  const ready = current.length - unready.length;
  const count = text(
    `${name} has ${ready} of ${desired} pods up to date and ready`,
    `${name} 的 ${desired} 个 Pod 中有 ${ready} 个已更新并就绪`,
  );
  const report = (en: string, zh: string): Text => text(`${count.en}${en}.`, `${count['zh-CN']}${zh}。`);
  const [first] = unready;
  if (first) {
    const [pod, why] = [`Pod ${first.metadata.name}`, describeSymptom(first)];
    return { state: 'pending', reason: report(`. ${pod}: ${why.en}`, `。${pod}：${why['zh-CN']}`) };
  }
  const left = outdated.length;
  if (left > 0)
    return { state: 'pending', reason: report(`, and ${left} still to replace`, `，还有 ${left} 个待替换`) };
  if (current.length !== desired) return { state: 'pending', reason: report('', '') };
  // The mark also changes when a pod restarts, or is briefly not ready, between two checks.
  const mark = hashValue(
    current.map((pod) => [pod.metadata.uid, countRestarts(pod), readiness(pod)?.lastTransitionTime]),
  );
  return { state: 'healthy', reason: report('', ''), mark };
}
