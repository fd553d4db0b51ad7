import type { ActionOfType, KubernetesAction } from '../action.ts';
import { hashValue, RESTARTED_AT, type Workload } from '../objects.ts';
import { changePodTemplate, checkRollout, withRestart } from '../rollout.ts';

export const restartAction: KubernetesAction<ActionOfType<'restart'>, Workload> = {
  idempotent: false,
  fields: (_action, { spec }) => ({
    [`spec.template.metadata.annotations.${RESTARTED_AT}`]: hashValue(
      spec.template.metadata?.annotations?.[RESTARTED_AT] ?? null,
    ),
  }),

  async change(context, at) {
    const change = await changePodTemplate(context, withRestart(context.live.spec.template, at));
    return { ...change, reduces: false };
  },

  check: checkRollout,
};
