import type { ActionOf, KubernetesAction } from '../action.ts';
import { digest, type Workload } from '../objects.ts';
import { changeTemplate, checkRollout } from '../rollout.ts';

/** The annotation of `kubectl rollout restart`. */
const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

export const restart: KubernetesAction<ActionOf<'restart'>, Workload> = {
  idempotent: false,
  fields: (_action, { spec }) => ({
    [`spec.template.metadata.annotations.${RESTARTED_AT}`]: digest(
      spec.template.metadata?.annotations?.[RESTARTED_AT] ?? null,
    ),
  }),

  async change(scene, at) {
    const { template } = scene.live.spec;
    const annotations = { ...template.metadata?.annotations, [RESTARTED_AT]: at.toISOString() };
    const change = await changeTemplate(scene, { ...template, metadata: { ...template.metadata, annotations } });
    return { ...change, reduces: false };
  },

  check: checkRollout,
};
