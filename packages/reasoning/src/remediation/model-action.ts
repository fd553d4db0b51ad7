// An action as a model writes it. It is flat, since that is the only shape that every provider can enforce.
import { type Action, actionSchema } from '@dod/procedures';
import * as z from 'zod';

export const modelActionSchema = z.object({
  action: z.enum(['none', 'rollback', 'restart', 'scale', 'set_resources', 'delete_pod']),
  target: z.object({ kind: z.string(), namespace: z.string().nullish(), name: z.string() }).nullish(),
  number: z.number().nullish(),
  container: z.string().nullish(),
  memory: z.string().nullish(),
  cpu: z.string().nullish(),
});
export type ModelAction = z.infer<typeof modelActionSchema>;

/** Builds the action's parameters. A model can neither scale to zero nor remove a limit. */
function toParameters({ action: type, number, container, memory, cpu }: ModelAction): object {
  if (type === 'rollback') return { toRevision: number };
  if (type === 'scale') return { replicas: number || undefined };
  if (type !== 'set_resources') return {};
  const amounts = Object.entries({ memory, cpu }).filter(([, amount]) => Number.parseFloat(amount ?? '') > 0);
  return amounts.length > 0 ? { container, limits: Object.fromEntries(amounts) } : {};
}

/** Undefined if it is not a valid action on that target. */
export const toTypedAction = (chosen: ModelAction, target: object): Action | undefined =>
  actionSchema.safeParse({ type: chosen.action, target, ...toParameters(chosen) }).data;
