import * as z from 'zod';

const name = z
  .string()
  .max(253)
  .regex(/^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/, 'expected a Kubernetes name');
const quantity = z.string().regex(/^\d+(\.\d+)?(m|k|[KMGTP]i|[MGTP])?$/, 'expected a quantity such as 512Mi or 250m');
const amounts = z.strictObject({ cpu: quantity.nullable().optional(), memory: quantity.nullable().optional() });

const workload = z.strictObject({ kind: z.enum(['Deployment', 'StatefulSet', 'DaemonSet']), namespace: name, name });
const pod = z.strictObject({ kind: z.literal('Pod'), namespace: name, name });
const node = z.strictObject({ kind: z.literal('Node'), namespace: z.never().optional(), name });
const configMap = z.strictObject({ kind: z.literal('ConfigMap'), namespace: name, name });
const application = z.strictObject({ kind: z.literal('Application'), namespace: name, name });

/** Every change that dod-agent can make. An action names its target; the executor builds the patch from the live object. */
export const action = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('rollback'), target: workload, toRevision: z.int().positive() }),
  z.strictObject({ type: z.literal('restart'), target: workload }),
  z.strictObject({ type: z.literal('scale'), target: workload, replicas: z.int().nonnegative() }),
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
  }),
  z.strictObject({ type: z.literal('pause_sync'), target: application }),
  z.strictObject({ type: z.literal('resume_sync'), target: application }),
]);
export type Action = z.infer<typeof action>;
export type Target = Action['target'];
export type ActionType = Action['type'];

export const ACTION_TYPES: ActionType[] = action.options.map((option) => option.shape.type.value);

export function describeTarget({ kind, namespace, name }: { kind: string; namespace?: string; name: string }): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

export function describeAction(step: Action): string {
  const what = describeTarget(step.target);
  switch (step.type) {
    case 'rollback':
      return `Roll ${what} back to revision ${step.toRevision}`;
    case 'restart':
      return `Restart ${what}`;
    case 'scale':
      return `Scale ${what} to ${step.replicas}`;
    case 'set_resources': {
      const changes = (['limits', 'requests'] as const).flatMap((field) =>
        Object.entries(step[field] ?? {}).map(
          ([resource, to]) => `${resource} ${field.slice(0, -1)} to ${to ?? 'none'}`,
        ),
      );
      return `Set the ${changes.join(' and ')} for container ${step.container} of ${what}`;
    }
    case 'delete_pod':
      return `Delete ${what}`;
    case 'cordon':
      return `Cordon ${what}`;
    case 'uncordon':
      return `Uncordon ${what}`;
    case 'update_config':
      return `Change ${Object.keys(step.data).join(', ')} in ${what}`;
    case 'pause_sync':
      return `Pause the Argo CD sync of ${what}`;
    case 'resume_sync':
      return `Resume the Argo CD sync of ${what}`;
  }
}
