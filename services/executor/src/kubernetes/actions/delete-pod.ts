import { describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import { findControllerOwnerReference, objectApiPath, type Workload } from '../objects.ts';
import { countRestartsByPod, evaluatePodHealth, type Pod } from '../pod-health.ts';
import { getDesiredReplicas, listActivePods } from '../workload-rollout.ts';

const RECREATING = ['ReplicaSet', 'StatefulSet', 'DaemonSet'];

export const deletePodAction: KubernetesActionDefinition<ActionOfType<'delete_pod'>, Pod, Workload> = {
  // The write names the pod's UID, so it can never reach a replacement of the same name.
  idempotent: true,
  fields: () => ({}),

  async change({ api, action: { target }, live }) {
    const owner = findControllerOwnerReference(live);
    const controller =
      owner && RECREATING.includes(owner.kind)
        ? await api.get<Workload>(objectApiPath({ ...owner, namespace: target.namespace }))
        : undefined;
    if (!owner || controller?.metadata.uid !== owner.uid) {
      const pod = describeTarget(target);
      throw new Refusal(
        'conflict',
        text(
          `No ReplicaSet, StatefulSet or DaemonSet would create ${pod} again.`,
          `没有 ReplicaSet、StatefulSet 或 DaemonSet 会重建 ${pod}。`,
        ),
      );
    }
    const { kind, name, uid } = owner;
    return {
      desired: null,
      reduces: false,
      baseline: {
        restarts: countRestartsByPod(await listActivePods(api, controller)),
        evicted: { uid: live.metadata.uid, owner: { kind, name, uid } },
      },
      consequences: [
        {
          path: `Pod ${target.name}`,
          before: live.status?.phase ?? 'Pending',
          after: text(`evicted, and replaced by ${kind} ${name}`, `被驱逐，并由 ${kind} ${name} 重建`),
        },
      ],
    };
  },

  async check({ api, live }, baseline) {
    const { evicted } = baseline;
    const name = describeTarget({ ...live.metadata, kind: evicted?.owner.kind ?? '' });
    const desired = getDesiredReplicas(live);
    if (desired === 0)
      return {
        state: 'overtaken',
        reason: text(`Someone else has rolled out or scaled down ${name}.`, `他人已对 ${name} 做了发布或缩容。`),
      };
    const pods = (await listActivePods(api, live)).filter(
      (pod) => findControllerOwnerReference(pod)?.uid === live.metadata.uid,
    );
    const isEvicted = (pod: Pod): boolean => pod.metadata.uid === evicted?.uid;
    const fleet = { name, desired, current: pods.filter((pod) => !isEvicted(pod)), outdated: pods.filter(isEvicted) };
    return evaluatePodHealth(fleet, baseline);
  },
};
