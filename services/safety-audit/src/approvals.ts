// A person's yes or no to a plan.
import type { State } from '@dod/lifecycle';
import { decide, mayApprove } from '@dod/policy';
import { type Plan, planHash } from '@dod/procedures';
import { Outage, Refusal } from '@dod/runtime';
import {
  auditRefusals,
  changeIncident,
  findPlan,
  type Incident,
  latestDecision,
  lockIncident,
  plans,
  type Tx,
} from '@dod/store';
import { type Duty, isShadowed, type Principal, requireRole } from '@dod/teams';
import { eq } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { dryRun } from './dry-run.ts';
import { grant } from './grant.ts';
import { situationOf } from './situation.ts';

interface Request {
  incidentId: string;
  planId?: string;
  by: Principal;
  reason?: string;
  notAfter?: number;
}

async function waitingPlan(tx: Tx, { incidentId, planId }: Request): Promise<{ incident: Incident; plan: Plan }> {
  const incident = await lockIncident(tx, incidentId);
  const plan = await findPlan(tx.db, incident.planId);
  if (!plan) throw new Refusal('conflict', `${incidentId} has no plan.`);
  if (planId !== undefined && planId !== plan.id) {
    throw new Refusal(
      'conflict',
      `That is not the present plan of ${incidentId}, which is ${plan.id}. Read it, then decide.`,
    );
  }
  if (plan.status !== 'proposed') {
    throw new Refusal(
      'conflict',
      `The plan ${plan.status === 'lapsed' ? 'has lapsed' : `was already ${plan.status}`}; ${incidentId} is ${incident.state}.`,
    );
  }
  return { incident, plan };
}

async function approvablePlan(tx: Tx, request: Request, duty: Duty): Promise<{ incident: Incident; plan: Plan }> {
  const { by } = request;
  requireRole(by, 'operator', 'approve a plan');
  if (tx.now.getTime() > (request.notAfter ?? Infinity))
    throw new Refusal('conflict', 'The approval was held up for too long to count. Look again, then decide.');
  const { incident, plan } = await waitingPlan(tx, request);
  // The incident may have grown worse, or the policy stricter, while the plan waited.
  const decided = await latestDecision(tx.db, incident.id);
  const present = decide(tx.config, await situationOf(tx, incident, plan)).decision;
  const decision = present.requiredRole === 'admin' ? present : (decided ?? present);
  if (!mayApprove(decision, by, by.role === 'admin' ? undefined : await duty.onDuty(decision.team))) {
    const others = decision.onDutyMayApprove ? `, or whoever is on duty for ${decision.team}` : '';
    throw new Refusal(
      'forbidden',
      `This plan is ${decision.riskLevel} risk, so it takes an admin${others}. ${by.name} is an ${by.role}.`,
    );
  }
  if (isShadowed(tx.config, decision.team, incident.team)) {
    throw new Refusal('conflict', 'Autonomy is shadow, so nothing runs. Set it to approve first.');
  }
  return { incident, plan };
}

/** Why the plan no longer fits the live objects, if it does not. The executor checks again before it writes. */
async function staleness({ bus }: Dependencies, plan: Plan): Promise<string | undefined> {
  try {
    const now = await dryRun(bus, plan.cluster, plan);
    if ('refused' in now) return now.refused;
    return planHash(now) === plan.hash ? undefined : 'Someone else has changed the target since the plan was made.';
  } catch (error) {
    if (error instanceof Outage) return undefined;
    throw error;
  }
}

export function approve(dependencies: Dependencies, duty: Duty, request: Request): Promise<{ state: State }> {
  const { store } = dependencies;
  const { by, incidentId, planId, reason } = request;
  return auditRefusals(store, { actor: by.name, action: 'plan.approve', incidentId, details: { planId } }, async () => {
    const seen = await store.transaction((tx) => approvablePlan(tx, request, duty));
    const stale = await staleness(dependencies, seen.plan);
    const { state } = await store.transaction(async (tx) => {
      const { incident, plan } = await approvablePlan(tx, request, duty);
      if (stale) return changeIncident(tx, incident, { type: 'plan_lapsed', reason: `The plan has lapsed. ${stale}` });
      return changeIncident(tx, incident, await grant(tx, incident, plan, by, reason));
    });
    if (stale) throw new Refusal('conflict', `The plan has lapsed, and nothing was changed. ${stale}`);
    return { state };
  });
}

export function reject({ store }: Dependencies, request: Request): Promise<{ state: State }> {
  const { by, incidentId, reason } = request;
  const entry = { actor: by.name, action: 'plan.reject', incidentId };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', 'reject a plan');
      const { incident, plan } = await waitingPlan(tx, request);
      await tx.db.update(plans).set({ status: 'rejected' }).where(eq(plans.id, plan.id));
      tx.audit({ ...entry, details: { planId: plan.id, reason } });
      const why = `${by.name} rejected the plan${reason ? `: ${reason}` : '.'}`;
      const { state } = await changeIncident(tx, incident, { type: 'rejected', actor: by.name, reason: why });
      return { state };
    }),
  );
}
