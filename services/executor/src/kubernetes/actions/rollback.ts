import { describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { ActionOfType, KubernetesActionDefinition } from '../action-definition.ts';
import type { Consequence } from '../diff.ts';
import { hashValue, type PodTemplate, type Workload } from '../objects.ts';
import { listWorkloadRevisions } from '../workload-revisions.ts';
import {
  changePodTemplate,
  checkRolloutHealth,
  getDesiredReplicas,
  hasOnlyPreRollbackPods,
  isPodOnRevision,
  listActivePods,
  withRestartAnnotation,
} from '../workload-rollout.ts';

const CHANGE_CAUSE = 'kubernetes.io/change-cause';
const NO_NEW_POD = text(
  'No pod has started since the rollback, so nothing shows that the restored template works.',
  '回滚后没有新的 Pod 启动，无法确认恢复的模板可用。',
);
const RESTARTS_OLD_PODS = {
  path: text('Pods of the restored revision', '所恢复版本的 Pod'),
  before: text('running since before the rollout', '在这次发布之前就已运行'),
  after: text('replaced in a rolling update, to show that they can still start', '滚动替换，以确认它们仍能启动'),
};

/** A chart puts the checksum of its configuration in the template. The old checksum does not bring the old content back. */
function listUnrestoredConfig(present: PodTemplate, wanted: PodTemplate): Consequence[] {
  return Object.entries(present.metadata?.annotations ?? {})
    .filter(([key, value]) => /checksum/i.test(key) && wanted.metadata?.annotations?.[key] !== value)
    .map(([key]) => ({
      path: text(`Configuration behind ${key}`, `${key} 对应的配置`),
      before: text('changed with the rollout', '已随这次发布改变'),
      after: text('not restored by this rollback', '此次回滚不会恢复'),
    }));
}

export const rollbackAction: KubernetesActionDefinition<ActionOfType<'rollback'>, Workload> = {
  idempotent: true,
  fields: (_action, { spec }) => ({ 'spec.template': hashValue(spec.template) }),

  async change(context, at) {
    const { api, action, live } = context;
    const revisions = await listWorkloadRevisions(api, action.target.kind, live);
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

    const pods = await listActivePods(api, live);
    const kept = pods.filter((pod) => isPodOnRevision(pod, wanted)).length;
    // A stuck rollout leaves the old pods running. If no pod would start, nothing would show that one still can.
    const restarts = wanted !== present && kept > 0 && kept >= getDesiredReplicas(live);
    const change = await changePodTemplate(
      context,
      restarts ? withRestartAnnotation(wanted.template, at) : wanted.template,
    );
    // The controller copies this annotation into the history, where the bad revision's would mislabel the good one.
    const { [CHANGE_CAUSE]: _ofBadRevision, ...others } = live.metadata.annotations ?? {};
    const cause = wanted.metadata.annotations?.[CHANGE_CAUSE];
    const metadata = { ...live.metadata, annotations: { ...others, ...(cause && { [CHANGE_CAUSE]: cause }) } };
    return {
      ...change,
      desired: { ...change.desired, metadata },
      baseline: { ...change.baseline, earlierPods: pods.map((pod) => pod.metadata.uid) },
      consequences: [
        ...(change.consequences ?? []),
        ...(restarts ? [RESTARTS_OLD_PODS] : []),
        ...listUnrestoredConfig(live.spec.template, wanted.template),
      ],
      reduces: false,
      undo: { ...action, toRevision: present.number },
    };
  },

  async check(context, baseline) {
    const health = await checkRolloutHealth(context, baseline);
    const isUnproven = health.state === 'healthy' && (await hasOnlyPreRollbackPods(context, baseline));
    return isUnproven ? { state: 'pending', reason: NO_NEW_POD } : health;
  },
};
