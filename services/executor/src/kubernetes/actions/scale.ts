import { Refusal, text } from '@dod/runtime';
import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import type { Workload } from '../objects.ts';
import { countRestartsByPod } from '../pod-health.ts';
import { checkRolloutHealth, getDesiredReplicas, listActivePods } from '../workload-rollout.ts';

export const scaleAction: KubernetesActionDefinition<ActionOfType<'scale'>, Workload> = {
  idempotent: true,
  fields: (_action, workload) => ({ 'spec.replicas': String(getDesiredReplicas(workload)) }),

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
      reduces: action.replicas < getDesiredReplicas(live),
      undo: { ...action, replicas: getDesiredReplicas(live) },
      baseline: { restarts: countRestartsByPod(await listActivePods(api, live)) },
    };
  },

  check: checkRolloutHealth,
};
