import { Refusal, text } from '@dod/runtime';
import type { ActionOf, KubernetesAction } from '../action.ts';
import type { Workload } from '../objects.ts';
import { restartCounts } from '../pods.ts';
import { activePods, checkRollout, desiredPods } from '../rollout.ts';

export const scale: KubernetesAction<ActionOf<'scale'>, Workload> = {
  idempotent: true,
  fields: (_action, workload) => ({ 'spec.replicas': String(desiredPods(workload)) }),

  async change({ api, action, live }) {
    if (action.target.kind === 'DaemonSet') {
      throw new Refusal(
        'invalid',
        text(
          'A DaemonSet runs one pod on each node, and cannot be scaled.',
          'DaemonSet 在每个节点上运行一个 Pod，无法扩缩容。',
        ),
      );
    }
    return {
      desired: { ...live, spec: { ...live.spec, replicas: action.replicas } },
      reduces: action.replicas < desiredPods(live),
      undo: { ...action, replicas: desiredPods(live) },
      baseline: { restarts: restartCounts(await activePods(api, live)) },
    };
  },

  check: checkRollout,
};
