import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import { hashValue, RESTARTED_AT_ANNOTATION, type Workload } from '../objects.ts';
import { changePodTemplate, checkRolloutHealth, withRestartAnnotation } from '../workload-rollout.ts';

export const restartAction: KubernetesActionDefinition<ActionOfType<'restart'>, Workload> = {
  idempotent: false,
  fields: (_action, { spec }) => ({
    [`spec.template.metadata.annotations.${RESTARTED_AT_ANNOTATION}`]: hashValue(
      spec.template.metadata?.annotations?.[RESTARTED_AT_ANNOTATION] ?? null,
    ),
  }),

  async change(context, at) {
    const change = await changePodTemplate(context, withRestartAnnotation(context.live.spec.template, at));
    return { ...change, reduces: false };
  },

  check: checkRolloutHealth,
};
