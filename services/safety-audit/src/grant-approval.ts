import { planApprovedTask, severityToPriority } from '@dod/events';
import type { IncidentSignal } from '@dod/lifecycle';
import { formatPlan, type Plan } from '@dod/procedures';
import { joinSentences, type Text, text } from '@dod/runtime';
import { approvals, type Incident, plans, type Tx, takeAdvisoryLock } from '@dod/store';
import type { Principal } from '@dod/teams';
import { eq } from 'drizzle-orm';
import { listChangeBudgetTargets } from './policy-decision-input.ts';

/** Take this before the incident's lock. Two replicas then cannot spend the same budget, or plan twice for one fault. */
export function takeApprovalLock(tx: Tx): Promise<void> {
  return takeAdvisoryLock(tx, 'safety-audit');
}

/** Stores the approval, by a person or unattended, and returns the signal that starts the run. */
export async function grantApproval(
  tx: Tx,
  incident: Incident,
  plan: Plan,
  by: Principal | undefined,
  why?: Text,
): Promise<IncidentSignal> {
  const approver = by?.name ?? 'dod-agent';
  const targets = listChangeBudgetTargets(plan.cluster, plan).map((target, index) => {
    const { uid = '', priors = {} } = plan.previews[index] ?? {};
    return { target, uid, priors };
  });
  const approval = { planId: plan.id, planHash: plan.hash, role: by?.role, unattended: !by, targets };
  await tx.db.insert(approvals).values({ ...approval, incidentId: incident.id, createdAt: tx.now, approver });
  await tx.db.update(plans).set({ status: 'approved' }).where(eq(plans.id, plan.id));
  tx.audit({
    actor: approver,
    action: 'plan.approve',
    incidentId: incident.id,
    details: { ...approval, reason: why?.en },
  });
  tx.emit(planApprovedTask, severityToPriority(incident.severity), { incidentId: incident.id, planId: plan.id });

  const started = by
    ? text(`Approved by ${by.name}: ${formatPlan(plan).en}.`, `${by.name} 已批准方案，开始执行。`)
    : text(`Running unattended: ${formatPlan(plan).en}.`, '方案开始自动执行。');
  const reason = joinSentences(started, why);
  const { agent: isOn, max_steps: maxSteps, timeout: timeoutMs } = tx.config.remediation;
  const agent = isOn && plan.kind === 'fix' ? { maxSteps, timeoutMs } : undefined;
  return { type: 'approved', planId: plan.id, sop: plan.kind === 'sop', actor: by?.name, reason, agent };
}
