import { Refusal } from '@dod/runtime';
import type { ActionOf, KubernetesAction } from '../action.ts';
import type { Workload } from '../objects.ts';
import { restartCounts } from '../pods.ts';
import { activePods, checkRollout, desiredPods } from '../rollout.ts';

export const scale: KubernetesAction<ActionOf<'scale'>, Workload> = {
  idempotent: true,
  fields: (_action, workload) => ({ 'spec.replicas': String(desiredPods(workload)) }),

  async change({ api, action, live }) {
    if (action.target.kind === 'DaemonSet') {
      throw new Refusal('invalid', 'A DaemonSet runs one pod on each node, and cannot be scaled.');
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
