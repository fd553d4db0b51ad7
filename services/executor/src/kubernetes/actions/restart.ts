import type { ActionOf, KubernetesAction } from '../action.ts';
import type { Workload } from '../objects.ts';
import { changeTemplate, checkRollout } from '../rollout.ts';

/** The annotation of `kubectl rollout restart`. */
const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

export const restart: KubernetesAction<ActionOf<'restart'>, Workload> = {
  idempotent: false,
  fields: (_action, { spec }) => ({
    [`spec.template.metadata.annotations.${RESTARTED_AT}`]:
      spec.template.metadata?.annotations?.[RESTARTED_AT] ?? 'none',
  }),

  async change(scene, at) {
    const { template } = scene.live.spec;
    const annotations = { ...template.metadata?.annotations, [RESTARTED_AT]: at.toISOString() };
    const change = await changeTemplate(scene, { ...template, metadata: { ...template.metadata, annotations } });
    return { ...change, reduces: false };
  },

  check: checkRollout,
};
