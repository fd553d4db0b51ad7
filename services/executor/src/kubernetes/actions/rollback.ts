import { describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { ActionOfType, KubernetesAction } from '../action.ts';
import { hashValue, type Workload } from '../objects.ts';
import { listRevisions } from '../revisions.ts';
import { changePodTemplate, checkRollout } from '../rollout.ts';

const CHANGE_CAUSE = 'kubernetes.io/change-cause';

export const rollbackAction: KubernetesAction<ActionOfType<'rollback'>, Workload> = {
  idempotent: true,
  fields: (_action, { spec }) => ({ 'spec.template': hashValue(spec.template) }),

  async change(context) {
    const { api, action, live } = context;
    const revisions = await listRevisions(api, action.target.kind, live);
    const [present] = revisions;
    const wanted = revisions.find(({ number }) => number === action.toRevision);
    if (!present || !wanted) {
      const kept = revisions.map(({ number }) => number).join(', ');
      const target = describeTarget(action.target);
      const reason = text(
        `${target} has no revision ${action.toRevision}. It keeps: ${kept || 'none'}.`,
        `${target} 没有版本 ${action.toRevision}。现有版本：${kept || '无'}。`,
      );
      throw new Refusal('not_found', reason);
    }

    const change = await changePodTemplate(context, wanted.template);
    // The controller copies this annotation into the history, where the bad revision's would mislabel the good one.
    const { [CHANGE_CAUSE]: _ofBadRevision, ...others } = live.metadata.annotations ?? {};
    const cause = wanted.metadata.annotations?.[CHANGE_CAUSE];
    const metadata = { ...live.metadata, annotations: { ...others, ...(cause && { [CHANGE_CAUSE]: cause }) } };
    return {
      ...change,
      desired: { ...change.desired, metadata },
      reduces: false,
      undo: { ...action, toRevision: present.number },
    };
  },

  check: checkRollout,
};
