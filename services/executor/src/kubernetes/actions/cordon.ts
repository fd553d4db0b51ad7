import { text } from '@dod/runtime';
import type { V1NodeSpec, V1NodeStatus } from '@kubernetes/client-node';
import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import type { KubeObject, PlainJson } from '../objects.ts';

interface Node extends KubeObject {
  spec: PlainJson<V1NodeSpec>;
  status?: V1NodeStatus;
}

/** Both `cordon` and `uncordon`. */
export const cordonAction: KubernetesActionDefinition<ActionOfType<'cordon' | 'uncordon'>, Node> = {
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
    const node = `Node ${target.name}`;
    if (type === 'cordon')
      return { state: 'healthy', reason: text(`${node} takes no new pods.`, `${node} 不再接收新的 Pod。`), mark: '' };
    const ready = live.status?.conditions?.find((condition) => condition.type === 'Ready');
    if (ready?.status !== 'True')
      return { state: 'pending', reason: text(`${node} is not ready.`, `${node} 未就绪。`) };
    const reason = text(`${node} is ready and takes pods.`, `${node} 已就绪，可以接收 Pod。`);
    return { state: 'healthy', reason, mark: String(ready.lastTransitionTime) };
  },
};
