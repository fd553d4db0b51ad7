// A procedure as an incident's plan: what is shown for approval, and how an approval becomes its run.
import { createHash } from 'node:crypto';
import { findClusterConfig } from '@dod/config';
import {
  type ActionPreview,
  buildKubernetesAction,
  type FixProposal,
  formatRunSummary,
  hashPlan,
  type Plan,
  type ProcedureBinding,
  parseParams,
  refuseEmptyHostList,
  replayJournal,
  resolveActionBackends,
  type SkillAction,
} from '@dod/procedures';
import { Refusal, type Text, text } from '@dod/runtime';
import { type Approval, procedureRuns, runs } from '@dod/store';
import { eq } from 'drizzle-orm';
import { lockAndRenewLeases } from '../engine/leases.ts';
import { RunAbortedError, rethrowRefusalAsLapsed } from '../engine/run-aborted.ts';
import type { RunLease } from '../engine/types.ts';
import { assertPlanApproved, authorizeWrite } from '../plans/write-checks.ts';
import { type BoundProcedure, bindProcedure, findProcedure } from './bind-parameters.ts';
import type { ProcedureEngineContext } from './context.ts';
import { getRoleRequiredToRun } from './create-run.ts';

type ProcedureCall = NonNullable<FixProposal['procedure']>;
type Previewed = Pick<Plan, 'actions' | 'previews' | 'procedure'>;

const missingParams = (name: string, missing: string[]): Text =>
  text(
    `${name} needs ${missing.join(', ')}, which neither the alert nor the configuration gives.`,
    `${name} 需要 ${missing.join('、')}，但告警和配置都没有提供。`,
  );
const otherCluster = (name: string, cluster: string): Text =>
  text(
    `${name} acts on ${cluster}, which is not the incident's cluster.`,
    `${name} 操作的是 ${cluster}，而它不是此事件的集群。`,
  );
const CHANGED = text(
  'The procedure or its target has changed since the plan was made.',
  '方案生成后，流程或其目标已有变化。',
);

export async function bindSop(
  context: ProcedureEngineContext,
  cluster: string,
  { name, params }: ProcedureCall,
): Promise<BoundProcedure> {
  const procedure = await findProcedure(context, name);
  refuseEmptyHostList(procedure.skill, params);
  const bound = await bindProcedure(context, procedure, {}, parseParams(procedure.skill, params));
  if (bound.missing.length > 0) throw new Refusal('invalid', missingParams(name, bound.missing));
  return { ...bound, binding: { ...bound.binding, cluster, strategyChosen: true } };
}

/** Its uid covers the skill and every bound value, so that an approval lapses when the file or the configuration changes. */
function buildProcedurePreview(binding: ProcedureBinding, lines: string[]): ActionPreview {
  const uid = createHash('sha256')
    .update(JSON.stringify([binding.skill, binding.params]))
    .digest('hex');
  const diff = [{ path: binding.skill.description, before: null, after: lines.join('\n') }];
  return { uid, priors: {}, diff, reduces: false, undoable: binding.skill.rollback !== undefined, overwrittenBy: [] };
}

async function previewBound(
  context: ProcedureEngineContext,
  cluster: string,
  use: ProcedureCall,
  binding: ProcedureBinding,
): Promise<Previewed> {
  const state = replayJournal(binding, []);
  const routes = Object.entries(resolveActionBackends(state));
  const ofCluster = routes.filter(([, backend]) => backend === 'kubernetes').map(([name]) => name);
  const isRollback = (name: string): boolean => state.flow.rollback?.steps[0]?.run === name;
  const actions = ofCluster
    .filter((name) => !isRollback(name))
    .map((name) => {
      const found = buildKubernetesAction(binding.skill.actions[name] as SkillAction, state.params);
      if (
        found.cluster &&
        findClusterConfig(context.config, found.cluster) !== findClusterConfig(context.config, cluster)
      )
        throw new Refusal('conflict', otherCluster(use.name, found.cluster));
      return found.typed;
    });
  const previews = actions.length > 0 ? await context.preview(cluster, actions) : [];
  const procedure = { ...use, risk: binding.skill.risk, leavesCluster: ofCluster.length < routes.length };
  return { actions, procedure, previews: [...previews, buildProcedurePreview(binding, formatRunSummary(state))] };
}

/** Dry-runs its Kubernetes actions, and calls nothing else. */
export async function previewSop(
  context: ProcedureEngineContext,
  cluster: string,
  use: ProcedureCall,
): Promise<Previewed> {
  return previewBound(context, cluster, use, (await bindSop(context, cluster, use)).binding);
}

/** Stores the approved run. Throws `RunAborted` if it differs from what was approved, or may not start. */
export async function startApprovedSop(
  context: ProcedureEngineContext,
  lease: RunLease,
  plan: Plan,
  approval: Approval,
  use: ProcedureCall,
): Promise<void> {
  const claim = { ...lease, plan, approval, steps: [] };
  assertPlanApproved(claim);
  const bound = await bindSop(context, plan.cluster, use).catch(rethrowRefusalAsLapsed);
  const now = await previewBound(context, plan.cluster, use, bound.binding).catch(rethrowRefusalAsLapsed);
  if (hashPlan({ ...now, cluster: plan.cluster }) !== approval.planHash) throw new RunAbortedError('lapsed', CHANGED);

  const { runId } = lease;
  await context.store.transaction(async (tx) => {
    await tx.db.update(runs).set({ procedure: use.name, requestedBy: approval.approver }).where(eq(runs.id, runId));
    await lockAndRenewLeases(tx, lease.holder);
    await authorizeWrite(tx, claim);
    const binding = { ...bound.binding, runId, approved: { by: approval.approver, at: tx.now.getTime() } };
    const sealedSecrets = context.vault.encrypt(bound.secrets);
    await tx.db.insert(procedureRuns).values({ runId, binding, role: getRoleRequiredToRun(binding), sealedSecrets });
  });
}
