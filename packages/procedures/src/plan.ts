import { createHash } from 'node:crypto';
import { joinTexts, type Text, text, untranslatedText } from '@dod/runtime';
import * as z from 'zod';
import { actionSchema, formatAction, restartableWorkloadSchema } from './kubernetes-action-schema.ts';

/** A procedure's name, with the parameters taken from an alert. The executor adds the configured ones and the secrets. */
export const procedureCallSchema = z.object({ name: z.string(), params: z.record(z.string(), z.string()) });

/** Suggested steps: a `fix` or `sop` from diagnose, an `undo` from the executor, or the next `step` from a model. */
const proposal = z.object({
  kind: z.enum(['fix', 'sop', 'undo', 'step']),
  actions: z.array(actionSchema),
  procedure: procedureCallSchema.nullish(),
});
export type FixProposal = z.infer<typeof proposal>;

/** What one action would do to the live object, after a server-side dry run. All of its text is redacted. */
export const actionPreviewSchema = z.object({
  uid: z.string(),
  /** The fields that the action changes, by path: each one's present value, or a hash where it may hold a secret. */
  priors: z.record(z.string(), z.string()),
  diff: z.array(z.object({ path: z.string(), before: z.string().nullable(), after: z.string().nullable() })),
  /** Whether the action takes capacity away, as a scale-down does. */
  reduces: z.boolean(),
  undoable: z.boolean(),
  /** The workloads that are restarted as well, because they read the ConfigMap that is changed. */
  restarts: z.array(restartableWorkloadSchema).optional(),
  /** Each controller that will overwrite the change, and the change to make at its source instead. */
  overwrittenBy: z.array(
    z.object({
      by: z.enum(['argocd', 'flux', 'helm', 'autoscaler']),
      warning: z.string(),
      sourceChange: z.string(),
      /** An action that would stop the controller from overwriting the change, if it ran first. */
      pause: actionSchema.optional(),
    }),
  ),
});
export type ActionPreview = z.infer<typeof actionPreviewSchema>;

/** A proposal that passed its dry run, with one preview for each action, and a last one for its procedure. */
export const planSchema = proposal.extend({
  /** With a procedure, `actions` holds only its Kubernetes actions. `leavesCluster` is true when it has others. */
  procedure: procedureCallSchema.extend({ risk: z.enum(['medium', 'high']), leavesCluster: z.boolean() }).nullish(),
  id: z.string(),
  incidentId: z.string(),
  cluster: z.string(),
  hash: z.string(),
  previews: z.array(actionPreviewSchema),
  status: z.enum(['proposed', 'approved', 'rejected', 'lapsed']),
});
export type Plan = z.infer<typeof planSchema>;

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** Hashes what is approved: the actions, the UIDs of their targets, and the targets' current values. */
export function hashPlan({ cluster, actions, previews }: Pick<Plan, 'cluster' | 'actions' | 'previews'>): string {
  const targets = previews.map(({ uid, priors }) => ({ uid, priors }));
  return createHash('sha256').update(JSON.stringify({ cluster, actions, targets }, sortKeys)).digest('hex');
}

/** Whether the plan can only contain a fault: a cordon fixes nothing, and the other two have no pods to verify. */
export function isContainmentOnly({ actions }: Pick<Plan, 'actions'>): boolean {
  return (
    actions.length > 0 &&
    actions.every((one) => (one.type === 'update_config' ? !one.restart : ['cordon', 'pause_sync'].includes(one.type)))
  );
}

export const listRestartedWorkloads = (previews: ActionPreview[]): NonNullable<ActionPreview['restarts']> =>
  previews.flatMap(({ restarts = [] }) => restarts);

export function describeProcedureCall({ name, params }: z.infer<typeof procedureCallSchema>): string {
  const given = Object.entries(params).map(([key, value]) => `${key}=${value}`);
  return given.length > 0 ? `${name} (${given.sort().join(', ')})` : name;
}

type PlanSteps = Pick<FixProposal, 'actions' | 'procedure'> & Partial<Pick<Plan, 'previews'>>;

/** Describes each step of a plan, in the order of its previews. */
export function formatPlanSteps({ actions, procedure, previews }: PlanSteps): Text[] {
  const call = procedure && describeProcedureCall(procedure);
  return [
    ...actions.map((action, index) => formatAction(action, previews?.[index]?.restarts)),
    ...(call ? [text(`Run the procedure ${call}`, `执行流程 ${call}`)] : []),
  ];
}

/** Describes a whole plan on one line. */
export const formatPlan = (steps: PlanSteps): Text => joinTexts(formatPlanSteps(steps), untranslatedText('; '));
