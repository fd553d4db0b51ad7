import type { ActionOfType, KubernetesAction } from '../action.ts';
import { hashValue, type Workload } from '../objects.ts';
import { changePodTemplate, checkRollout } from '../rollout.ts';

/** The annotation of `kubectl rollout restart`. */
const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

export const restartAction: KubernetesAction<ActionOfType<'restart'>, Workload> = {
  idempotent: false,
  fields: (_action, { spec }) => ({
    [`spec.template.metadata.annotations.${RESTARTED_AT}`]: hashValue(
      spec.template.metadata?.annotations?.[RESTARTED_AT] ?? null,
    ),
  }),

  async change(context, at) {
    const { template } = context.live.spec;
    const annotations = { ...template.metadata?.annotations, [RESTARTED_AT]: at.toISOString() };
    const change = await changePodTemplate(context, { ...template, metadata: { ...template.metadata, annotations } });
    return { ...change, reduces: false };
  },

  check: checkRollout,
};
