// Handles a person's approval or rejection of a plan.
import type { IncidentState } from '@dod/lifecycle';
import { decideIncidentAction, mayApprove, RISK_LEVEL_LABELS } from '@dod/policy';
import { hashPlan, type Plan } from '@dod/procedures';
import { joinSentences, Outage, Refusal, type Text, text, untranslatedText } from '@dod/runtime';
import {
  applyIncidentSignals,
  approvals,
  findLatestActor,
  findLatestDecision,
  findPlan,
  history,
  type Incident,
  listOnCallOverrides,
  lockIncident,
  plans,
  runAndAuditRefusal,
  type Tx,
} from '@dod/store';
import { isInShadowMode, type OnCallLookup, type Principal, requireRole } from '@dod/teams';
import { eq } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { requestProposalDryRun } from './dry-run.ts';
import { grantApproval } from './grant-approval.ts';
import { readDecisionInput } from './policy-decision-input.ts';

interface Request {
  incidentId: string;
  planId?: string;
  by: Principal;
  reason?: string;
  notAfter?: number;
}

/** Says why a plan can no longer be decided on, and who decided first. */
async function explainSettledPlan({ db }: Tx, { id }: Incident, plan: Plan): Promise<Text> {
  if (plan.status === 'approved') {
    const [approval] = await db.select({ by: approvals.approver }).from(approvals).where(eq(approvals.planId, plan.id));
    return text(
      `The plan of ${id} was already approved by ${approval?.by}.`,
      `${id} 的方案已由 ${approval?.by} 批准。`,
    );
  }
  if (plan.status === 'rejected') {
    const by = await findLatestActor(db, id, eq(history.event, 'rejected'));
    return text(`The plan of ${id} was already rejected by ${by}.`, `${id} 的方案已被 ${by} 拒绝。`);
  }
  return text(`The plan of ${id} has lapsed.`, `${id} 的方案已失效。`);
}

async function lockProposedPlan(tx: Tx, { incidentId, planId }: Request): Promise<{ incident: Incident; plan: Plan }> {
  const incident = await lockIncident(tx, incidentId);
  const plan = await findPlan(tx.db, incident.planId);
  if (!plan) throw new Refusal('conflict', text(`${incidentId} has no plan.`, `${incidentId} 没有方案。`));
  if (planId !== undefined && planId !== plan.id) {
    throw new Refusal(
      'conflict',
      text(
        `That is not the present plan of ${incidentId}, which is ${plan.id}. Read it, then decide.`,
        `这不是 ${incidentId} 当前的方案，当前方案是 ${plan.id}。请先查看，再做决定。`,
      ),
    );
  }
  if (plan.status !== 'proposed') throw new Refusal('conflict', await explainSettledPlan(tx, incident, plan));
  return { incident, plan };
}

async function lockApprovablePlan(
  tx: Tx,
  request: Request,
  duty: OnCallLookup,
): Promise<{ incident: Incident; plan: Plan }> {
  const { by } = request;
  requireRole(by, 'operator', text('approve a plan', '批准方案'));
  if (tx.now.getTime() > (request.notAfter ?? Infinity))
    throw new Refusal(
      'conflict',
      text(
        'The approval was held up for too long to count. Look again, then decide.',
        '这次批准延误太久，不再有效。请重新查看，再做决定。',
      ),
    );
  const { incident, plan } = await lockProposedPlan(tx, request);
  // The incident may have grown worse, or the policy stricter, while the plan waited.
  const decided = await findLatestDecision(tx.db, incident.id);
  const present = decideIncidentAction(tx.config, await readDecisionInput(tx, incident, plan)).decision;
  const decision = present.requiredRole === 'admin' ? present : (decided ?? present);
  const onDuty =
    by.role === 'admin' ? undefined : await duty.onDuty(decision.team, await listOnCallOverrides(tx.db, tx.now));
  if (!mayApprove(decision, by, onDuty)) {
    const others = decision.onDutyMayApprove
      ? text(`, or whoever is on duty for ${decision.team}`, `或 ${decision.team} 的值班人员`)
      : untranslatedText('');
    throw new Refusal(
      'forbidden',
      text(
        `This plan is ${decision.riskLevel} risk, so it takes an admin${others.en}. ${by.name} is an ${by.role}.`,
        `此方案为${RISK_LEVEL_LABELS[decision.riskLevel]['zh-CN']}风险，须由 admin ${others['zh-CN']}批准。${by.name} 的角色是 ${by.role}。`,
      ),
    );
  }
  if (isInShadowMode(tx.config, decision.team, incident.team)) {
    throw new Refusal(
      'conflict',
      text(
        'Autonomy is shadow, so nothing runs. Set it to approve first.',
        '自治级别为 shadow，不执行任何操作。请先将其设为 approve。',
      ),
    );
  }
  return { incident, plan };
}

/** Why the plan no longer fits the live objects, if it does not. The executor checks again before it writes. */
async function explainStalePlan({ bus }: Dependencies, plan: Plan): Promise<Text | undefined> {
  try {
    const now = await requestProposalDryRun(bus, plan.cluster, plan);
    if ('refused' in now) return now.refused;
    return hashPlan(now) === plan.hash
      ? undefined
      : text('Someone else has changed the target since the plan was made.', '方案生成后，目标已被他人修改。');
  } catch (error) {
    if (error instanceof Outage) return undefined;
    throw error;
  }
}

export function handlePlanApproval(
  dependencies: Dependencies,
  duty: OnCallLookup,
  request: Request,
): Promise<{ state: IncidentState }> {
  const { store } = dependencies;
  const { by, incidentId, planId, reason } = request;
  return runAndAuditRefusal(
    store,
    { actor: by.name, action: 'plan.approve', incidentId, details: { planId } },
    async () => {
      const seen = await store.transaction((tx) => lockApprovablePlan(tx, request, duty));
      const stale = await explainStalePlan(dependencies, seen.plan);
      const { state } = await store.transaction(async (tx) => {
        const { incident, plan } = await lockApprovablePlan(tx, request, duty);
        if (stale)
          return applyIncidentSignals(tx, incident, {
            type: 'plan_lapsed',
            reason: joinSentences(text('The plan has lapsed.', '方案已失效。'), stale),
          });
        return applyIncidentSignals(
          tx,
          incident,
          await grantApproval(tx, incident, plan, by, reason ? untranslatedText(reason) : undefined),
        );
      });
      if (stale)
        throw new Refusal(
          'conflict',
          joinSentences(text('The plan has lapsed, and nothing was changed.', '方案已失效，没有做任何变更。'), stale),
        );
      return { state };
    },
  );
}

export function handlePlanRejection({ store }: Dependencies, request: Request): Promise<{ state: IncidentState }> {
  const { by, incidentId, reason } = request;
  const entry = { actor: by.name, action: 'plan.reject', incidentId };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', text('reject a plan', '拒绝方案'));
      const { incident, plan } = await lockProposedPlan(tx, request);
      await tx.db.update(plans).set({ status: 'rejected' }).where(eq(plans.id, plan.id));
      tx.audit({ ...entry, details: { planId: plan.id, reason } });
      const why = text(
        `${by.name} rejected the plan${reason ? `: ${reason}` : '.'}`,
        `${by.name} 拒绝了方案${reason ? `：${reason}` : '。'}`,
      );
      const { state } = await applyIncidentSignals(tx, incident, { type: 'rejected', actor: by.name, reason: why });
      return { state };
    }),
  );
}
