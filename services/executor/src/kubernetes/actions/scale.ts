import { Refusal, text } from '@dod/runtime';
import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import type { Workload } from '../objects.ts';
import { changeReplicas, checkRolloutHealth, getDesiredReplicas, listActivePods } from '../workload-rollout.ts';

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
    return changeReplicas({ api, action, live }, await listActivePods(api, live));
  },

  check: checkRolloutHealth,
};
