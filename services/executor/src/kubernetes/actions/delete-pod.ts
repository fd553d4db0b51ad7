import { describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { ActionOf, KubernetesAction } from '../action.ts';
import { controllerOf, objectPath, type Workload } from '../objects.ts';
import { fleetHealth, type Pod, restartCounts } from '../pods.ts';
import { activePods, desiredPods } from '../rollout.ts';

const RECREATING = ['ReplicaSet', 'StatefulSet', 'DaemonSet'];

export const deletePod: KubernetesAction<ActionOf<'delete_pod'>, Pod, Workload> = {
  // The write names the pod's UID, so it can never reach a replacement of the same name.
  idempotent: true,
  fields: () => ({}),

  async change({ api, action: { target }, live }) {
    const owner = controllerOf(live);
    const controller =
      owner && RECREATING.includes(owner.kind)
        ? await api.get<Workload>(objectPath({ ...owner, namespace: target.namespace }))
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
        restarts: restartCounts(await activePods(api, controller)),
        evicted: { uid: live.metadata.uid, owner: { kind, name, uid } },
      },
      consequences: [
        {
          path: `Pod ${target.name}`,
          before: live.status?.phase ?? 'Pending',
          after: `evicted, and replaced by ${kind} ${name}`,
        },
      ],
    };
  },

  async check({ api, live }, baseline) {
    const { evicted } = baseline;
    const name = describeTarget({ ...live.metadata, kind: evicted?.owner.kind ?? '' });
    const desired = desiredPods(live);
    if (desired === 0)
      return {
        state: 'overtaken',
        reason: text(`Someone else has rolled out or scaled down ${name}.`, `他人已对 ${name} 做了发布或缩容。`),
      };
    const pods = (await activePods(api, live)).filter((pod) => controllerOf(pod)?.uid === live.metadata.uid);
    const isEvicted = (pod: Pod): boolean => pod.metadata.uid === evicted?.uid;
    const fleet = { name, desired, current: pods.filter((pod) => !isEvicted(pod)), outdated: pods.filter(isEvicted) };
    return fleetHealth(fleet, baseline);
  },
};
