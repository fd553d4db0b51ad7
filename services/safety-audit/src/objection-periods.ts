import { resolveTeamPolicy } from '@dod/config';
import { LIFECYCLE_LIMITS } from '@dod/lifecycle';
import { decideIncidentAction } from '@dod/policy';
import { fromStoredReasons, joinSentences, text } from '@dod/runtime';
import { applyIncidentSignals, findPlan, lockIncident, type Tx } from '@dod/store';
import type { Dependencies } from './dependencies.ts';
import { grantApproval, takeApprovalLock } from './grant-approval.ts';
import { readDecisionInput } from './policy-decision-input.ts';
import { recordPolicyDecisions } from './record-decisions.ts';

const PROBE_MS = 2000;

async function settle(tx: Tx, incidentId: string, listeningSince: Date): Promise<void> {
  await takeApprovalLock(tx);
  const incident = await lockIncident(tx, incidentId);
  const { planStatus, consentAt } = incident;
  const plan = await findPlan(tx.db, incident.planId);
  if (!plan || planStatus !== 'awaits_consent' || consentAt === null || !incident.consentAsked) return;

  const deliveredAt = consentAt.getTime() - resolveTeamPolicy(tx.config, incident.team).timeouts.medium_risk_confirm;
  const interrupted =
    listeningSince.getTime() > deliveredAt || tx.now.getTime() - consentAt.getTime() > LIFECYCLE_LIMITS.consentGrace;
  const situation = await readDecisionInput(tx, incident, plan);
  if (interrupted)
    situation.holds.push(text('There was an outage during the time to object.', '异议期内服务曾经中断。'));

  // The budget, the pause switch and the configuration may all have changed since the card went out.
  const { decision } = decideIncidentAction(tx.config, situation);
  if (decision.action === 'await_consent' || decision.action === 'auto_resolve') {
    await applyIncidentSignals(
      tx,
      incident,
      await grantApproval(tx, incident, plan, undefined, text('Nobody objected.', '无人反对。')),
    );
    return;
  }
  await recordPolicyDecisions(tx, [{ incident, decision, situation, planId: plan.id }]);
  await applyIncidentSignals(tx, incident, {
    type: 'consent_withheld',
    reason: joinSentences(
      text('The plan waits for approval.', '方案不再自动执行，需要人工批准。'),
      fromStoredReasons(decision).at(-1),
    ),
  });
}

/**
 * Returns the handler for a time to object that has run out. No objection means consent only if one would have been
 * heard, so this keeps track of how long Postgres and NATS have been within reach.
 */
export function createObjectionExpiryHandler({
  bus,
  store,
  clock,
  lifetime,
}: Dependencies): (request: { incidentId: string }) => Promise<void> {
  let listeningSince = clock();
  lifetime.every('listening', PROBE_MS, async () => {
    await Promise.all([store.ping(), bus.ping()]).catch(() => {
      listeningSince = clock();
    });
  });
  return ({ incidentId }) => store.transaction((tx) => settle(tx, incidentId, listeningSince));
}
