import { composeText, type Text, text } from '@dod/runtime';
import * as z from 'zod';

const name = z
  .string()
  .max(253)
  .regex(/^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/, 'expected a Kubernetes name');
const quantity = z.string().regex(/^\d+(\.\d+)?(m|k|[KMGTP]i|[MGTP])?$/, 'expected a quantity such as 512Mi or 250m');
const amounts = z.strictObject({ cpu: quantity.nullable().optional(), memory: quantity.nullable().optional() });

const workload = z.strictObject({
  kind: z.enum(['Deployment', 'StatefulSet', 'DaemonSet']),
  namespace: name,
  name,
});
const rollout = z.strictObject({ kind: z.literal('Rollout'), namespace: name, name });
/** What can be restarted and scaled. */
export const restartableWorkloadSchema = workload.extend({ kind: z.enum([...workload.shape.kind.options, 'Rollout']) });
const pod = z.strictObject({ kind: z.literal('Pod'), namespace: name, name });
const node = z.strictObject({ kind: z.literal('Node'), namespace: z.never().optional(), name });
const configMap = z.strictObject({ kind: z.literal('ConfigMap'), namespace: name, name });
const application = z.strictObject({ kind: z.literal('Application'), namespace: name, name });

/** Every change that dod-agent can make. An action names its target; the executor builds the patch from the live object. */
export const actionSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('rollback'), target: workload, toRevision: z.int().positive() }),
  z.strictObject({
    type: z.literal('helm_rollback'),
    /** The workload at fault, whose pods show whether the rollback helped. The whole release is rolled back. */
    target: workload,
    release: name,
    /** A revision of the release. By default it is the last one that was deployed before the present one. */
    toRevision: z.int().positive().optional(),
  }),
  z.strictObject({ type: z.literal('restart'), target: restartableWorkloadSchema }),
  z.strictObject({ type: z.literal('scale'), target: restartableWorkloadSchema, replicas: z.int().nonnegative() }),
  z.strictObject({
    type: z.literal('set_resources'),
    target: workload,
    container: name,
    /** An amount that is left out stays as it is, and null removes it. */
    limits: amounts.optional(),
    requests: amounts.optional(),
  }),
  z.strictObject({ type: z.literal('delete_pod'), target: pod }),
  z.strictObject({ type: z.literal('cordon'), target: node }),
  z.strictObject({ type: z.literal('uncordon'), target: node }),
  z.strictObject({
    type: z.literal('update_config'),
    target: configMap,
    /** A key that is left out stays as it is, and null removes it. */
    data: z.record(z.string().regex(/^[\w.-]{1,253}$/, 'expected a key of a ConfigMap'), z.string().nullable()),
    /** Whether to restart the running workloads that read the ConfigMap, once it is changed. */
    restart: z.boolean().optional(),
  }),
  z.strictObject({ type: z.literal('abort_rollout'), target: rollout }),
  z.strictObject({ type: z.literal('undo_rollout'), target: rollout, toRevision: z.int().positive() }),
  z.strictObject({ type: z.literal('pause_sync'), target: application }),
  z.strictObject({ type: z.literal('resume_sync'), target: application }),
]);
export type Action = z.infer<typeof actionSchema>;
export type ActionTarget = Action['target'];
export type ActionType = Action['type'];

export const ACTION_TYPES: ActionType[] = actionSchema.options.map((option) => option.shape.type.value);

export function describeTarget({ kind, namespace, name }: { kind: string; namespace?: string; name: string }): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** `restarts` are the workloads that an `update_config` restarts, once a dry run has found them. */
export function formatAction(step: Action, restarts?: ActionTarget[]): Text {
  const target = describeTarget(step.target);
  switch (step.type) {
    case 'undo_rollout':
    case 'rollback':
      return text(`Roll ${target} back to revision ${step.toRevision}`, `将 ${target} 回滚到版本 ${step.toRevision}`);
    case 'helm_rollback': {
      const { release, toRevision: to } = step;
      return text(
        `Roll the Helm release ${release} of ${target} back to ${to ? `revision ${to}` : 'its previous revision'}`,
        `将 ${target} 所属的 Helm release ${release} 回滚到${to ? `版本 ${to}` : '上一个版本'}`,
      );
    }
    case 'abort_rollout':
      return text(`Abort the update of ${target}`, `中止 ${target} 的更新`);
    case 'restart':
      return text(`Restart ${target}`, `重启 ${target}`);
    case 'scale':
      return text(`Scale ${target} to ${step.replicas}`, `将 ${target} 的副本数调整为 ${step.replicas}`);
    case 'set_resources': {
      const changes = (['limits', 'requests'] as const).flatMap((field) =>
        Object.entries(step[field] ?? {}).map(([resource, to]) =>
          text(
            `${resource} ${field.slice(0, -1)} to ${to ?? 'none'}`,
            `${field}.${resource} ${to ? `设为 ${to}` : '移除'}`,
          ),
        ),
      );
      return composeText(
        (t) => `Set the ${changes.map(t).join(' and ')} for container ${step.container} of ${target}`,
        (t) => `调整 ${target} 的容器 ${step.container}：${changes.map(t).join('，')}`,
      );
    }
    case 'delete_pod':
      return text(`Delete ${target}`, `删除 ${target}`);
    case 'cordon':
      return text(`Cordon ${target}`, `停止向 ${target} 调度`);
    case 'uncordon':
      return text(`Uncordon ${target}`, `恢复向 ${target} 调度`);
    case 'update_config': {
      const keys = Object.keys(step.data);
      const change = text(`Change ${keys.join(', ')} in ${target}`, `修改 ${target} 的 ${keys.join('、')}`);
      const names = restarts?.map(describeTarget);
      return step.restart
        ? text(
            `${change.en}, and restart ${names?.join(', ') ?? 'the workloads that read it'}`,
            `${change['zh-CN']}，并重启${names ? ` ${names.join('、')}` : '读取它的工作负载'}`,
          )
        : change;
    }
    case 'pause_sync':
      return text(`Pause the Argo CD sync of ${target}`, `暂停 ${target} 的 Argo CD 自动同步`);
    case 'resume_sync':
      return text(`Resume the Argo CD sync of ${target}`, `恢复 ${target} 的 Argo CD 自动同步`);
  }
}
