// What the actions on workloads share: changing the pod template, and watching the pods that follow.
import { type Action, describeTarget } from '@dod/procedures';
import { Refusal, type Text, text } from '@dod/runtime';
import type { TargetHealth } from '../engine/action-step.ts';
import type { ActionContext, ActionOfType, DesiredChange, HealthBaseline } from './action-definition.ts';
import type { KubernetesClient } from './client.ts';
import {
  collectionApiPath,
  findControllerOwnerReference,
  formatLabelSelector,
  type KubeObject,
  objectApiPath,
  type PodTemplate,
  RESTARTED_AT_ANNOTATION,
  type Workload,
} from './objects.ts';
import { countRestartsByPod, evaluatePodHealth, isPodActive, isPodReady, type Pod } from './pod-health.ts';
import { listWorkloadRevisions, type WorkloadRevision } from './workload-revisions.ts';

type WorkloadContext = ActionContext<Action & Pick<ActionOfType<'restart'>, 'target'>, Workload>;

const rolloutPaused = (name: string): Text =>
  text(
    `${name} is paused, so the change would not roll out. Resume it first.`,
    `${name} 已暂停，变更不会发布。请先恢复。`,
  );
const updatesOnDelete = (name: string): Text =>
  text(
    `${name} has the update strategy OnDelete, so the change would not reach its pods.`,
    `${name} 的更新策略是 OnDelete，变更不会应用到其 Pod。`,
  );
const notObserved = (name: string): Text =>
  text(`The controller of ${name} has not acted on the change.`, `${name} 的控制器尚未处理此变更。`);
export const wantsNoPodsMessage = (name: string): Text =>
  text(`${name} wants no pods, so nothing shows that the fault is gone.`, `${name} 的副本数为 0，无法确认故障已消除。`);

export async function listActivePods(api: KubernetesClient, workload: Workload): Promise<Pod[]> {
  const pods = await api.list<Pod>(
    collectionApiPath('Pod', workload.metadata.namespace),
    formatLabelSelector(workload),
  );
  return pods.filter(isPodActive);
}

export function getDesiredReplicas({ spec, status }: Workload): number {
  return status?.desiredNumberScheduled ?? spec.replicas ?? 1;
}

/** A StatefulSet leaves the pods below its partition as they are. */
function isHeldBack({ spec }: Workload, { metadata }: Pod): boolean {
  return Number(metadata.name.split('-').at(-1)) < (spec.updateStrategy?.rollingUpdate?.partition ?? 0);
}

export function isPodOnRevision(pod: Pod, { metadata }: WorkloadRevision): boolean {
  const hash = pod.metadata.labels?.['controller-revision-hash'];
  // A Deployment's pod belongs to the ReplicaSet. A StatefulSet's has the revision's name, and a DaemonSet's its end.
  return hash
    ? metadata.name === hash || metadata.name.endsWith(`-${hash}`)
    : findControllerOwnerReference(pod)?.uid === metadata.uid;
}

/** A StatefulSet waits for ever for a broken pod to become ready, and never replaces it by itself. */
function findBlockingPods({ action, live }: WorkloadContext, pods: Pod[]): Pod[] {
  return action.target.kind === 'StatefulSet' ? pods.filter((pod) => !isPodReady(pod) && !isHeldBack(live, pod)) : [];
}

export function withRestartAnnotation(template: PodTemplate, at: Date): PodTemplate {
  const annotations = { ...template.metadata?.annotations, [RESTARTED_AT_ANNOTATION]: at.toISOString() };
  return { ...template, metadata: { ...template.metadata, annotations } };
}

/** Pods that are all from before a rollback read their configuration back then, so they say nothing of it as it is now. */
export async function hasOnlyPreRollbackPods(
  { api, live }: WorkloadContext,
  { earlierPods = [] }: HealthBaseline,
): Promise<boolean> {
  if (earlierPods.length === 0) return false;
  const earlier = new Set(earlierPods);
  return (await listActivePods(api, live)).every(({ metadata }) => earlier.has(metadata.uid));
}

export async function changePodTemplate(
  context: WorkloadContext,
  template: PodTemplate,
): Promise<Pick<DesiredChange<Workload>, 'baseline' | 'consequences'> & { desired: Workload }> {
  const { api, action, live } = context;
  const name = describeTarget(action.target);
  if (live.spec.paused) throw new Refusal('conflict', rolloutPaused(name));
  if (live.spec.updateStrategy?.type === 'OnDelete') throw new Refusal('conflict', updatesOnDelete(name));
  const pods = await listActivePods(api, live);
  return {
    desired: { ...live, spec: { ...live.spec, template } },
    baseline: { restarts: countRestartsByPod(pods) },
    consequences: findBlockingPods(context, pods).map(({ metadata }) => ({
      path: `Pod ${metadata.name}`,
      before: text('not ready, which blocks the rollout', '未就绪，阻塞了发布'),
      after: text('deleted, and created again from the new template', '删除，并按新模板重建'),
    })),
  };
}

export function changeReplicas<O extends KubeObject & { spec: { replicas?: number } }>(
  { action, live }: ActionContext<ActionOfType<'scale'>, O>,
  pods: Pod[],
): DesiredChange<O> {
  const { replicas = 1 } = live.spec;
  return {
    desired: { ...live, spec: { ...live.spec, replicas: action.replicas } },
    reduces: action.replicas < replicas,
    undo: { ...action, replicas },
    baseline: { restarts: countRestartsByPod(pods) },
  };
}

function unblock(api: KubernetesClient, { metadata: { namespace, name, uid, resourceVersion } }: Pod): TargetHealth {
  const pod = { kind: 'Pod', namespace, name };
  const send = (): Promise<{ uid: string }> =>
    api.send('DELETE', objectApiPath(pod), { preconditions: { uid, resourceVersion } }).then(() => ({ uid }));
  const reason = text(
    `Delete ${describeTarget(pod)}, which blocks the rollout.`,
    `删除阻塞发布的 ${describeTarget(pod)}。`,
  );
  return { state: 'stuck', reason, followUp: { note: { uid }, send } };
}

export async function checkRolloutHealth(context: WorkloadContext, baseline: HealthBaseline): Promise<TargetHealth> {
  const { api, action, live } = context;
  const name = describeTarget(action.target);
  const unnoticed: TargetHealth = { state: 'unnoticed', reason: notObserved(name) };
  if ((live.status?.observedGeneration ?? 0) < (live.metadata.generation ?? 0)) return unnoticed;
  const [revisions, matching] = await Promise.all([
    listWorkloadRevisions(api, action.target.kind, live),
    listActivePods(api, live),
  ]);
  const [present] = revisions;
  if (!present) return unnoticed;

  const owners = new Set([live, ...revisions].map(({ metadata }): string | undefined => metadata.uid));
  const pods = matching.filter((pod) => owners.has(findControllerOwnerReference(pod)?.uid));
  const stays = (pod: Pod): boolean =>
    action.type === 'scale' || isPodOnRevision(pod, present) || isHeldBack(live, pod);
  const outdated = pods.filter((pod) => !stays(pod));
  const [blocker] = findBlockingPods(context, outdated);
  if (blocker) return unblock(api, blocker);

  const desired = getDesiredReplicas(live);
  if (desired === 0 && action.type !== 'scale') return { state: 'pending', reason: wantsNoPodsMessage(name) };
  return evaluatePodHealth({ name, desired, current: pods.filter(stays), outdated }, baseline);
}
