import type { V1NodeSpec, V1NodeStatus } from '@kubernetes/client-node';
import type { ActionOf, KubernetesAction } from '../action.ts';
import type { KubeObject, Plain } from '../objects.ts';

interface Node extends KubeObject {
  spec: Plain<V1NodeSpec>;
  status?: V1NodeStatus;
}

/** Both `cordon` and `uncordon`. */
export const cordon: KubernetesAction<ActionOf<'cordon' | 'uncordon'>, Node> = {
  idempotent: true,
  fields: (_action, { spec }) => ({ 'spec.unschedulable': String(spec.unschedulable ?? false) }),

  async change({ action: { type, target }, live }) {
    const closes = type === 'cordon';
    return {
      desired: { ...live, spec: { ...live.spec, unschedulable: closes || undefined } },
      reduces: closes,
      undo: { type: closes ? 'uncordon' : 'cordon', target },
    };
  },

  async check({ action: { type, target }, live }) {
    if (type === 'cordon') return { state: 'healthy', reason: `Node ${target.name} takes no new pods.`, mark: '' };
    const ready = live.status?.conditions?.find((condition) => condition.type === 'Ready');
    return ready?.status === 'True'
      ? {
          state: 'healthy',
          reason: `Node ${target.name} is ready and takes pods.`,
          mark: String(ready.lastTransitionTime),
        }
      : { state: 'pending', reason: `Node ${target.name} is not ready.` };
  },
};
