import { randomBytes } from 'node:crypto';
import { severityToPriority } from '@dod/events';
import { hasWaitingPlan, type IncidentSignal } from '@dod/lifecycle';
import { decideIncidentAction, RISK_LEVEL_LABELS } from '@dod/policy';
import { formatPlan, hashPlan, type Plan } from '@dod/procedures';
import { createBatcher, fromStoredReasons, joinSentences, Outage, text } from '@dod/runtime';
import {
  applyIncidentSignals,
  applySignalsToIncidents,
  findIncidents,
  findPlan,
  type Incident,
  lockIncident,
  lockIncidents,
  plans,
  type Tx,
} from '@dod/store';
import { and, eq } from 'drizzle-orm';
import pLimit from 'p-limit';
import type { Dependencies } from './dependencies.ts';
import { createDryRunnerWithBackoff, type DryRunner, type ProposalDryRunResult } from './dry-run.ts';
import { grantApproval, takeApprovalLock } from './grant-approval.ts';
import { findAndLockParentIncident } from './parent-incident.ts';
import { buildBaseDecisionInput, readDecisionInput, readIncidentAlerts } from './policy-decision-input.ts';
import { findIncidentsWithNewFault, recordPolicyDecisions } from './record-decisions.ts';
import type { SopFinder } from './sop-finder.ts';

/** Without a plan the score only informs, and correlate has tried the force-escalate rules on every alert. */
const ALERTS_SAMPLED = 20;
const DRY_RUNS_AT_ONCE = 4;

interface Request {
  incidentId: string;
  round: number;
}

function awaitsDecision(incident: Incident | undefined, round: number): incident is Incident {
  return incident?.pending === 'decision' && incident.round === round;
}

function toRaiseSignals(urgency: ReturnType<typeof decideIncidentAction>['urgency']): IncidentSignal[] {
  return urgency ? [{ type: 'raised', ...urgency }] : [];
}

/** A rejected plan is not proposed again until the target or the proposal changes. */
async function unlessRejected(
  tx: Tx,
  incident: Incident,
  tried: ProposalDryRunResult | undefined,
): Promise<ProposalDryRunResult | undefined> {
  if (!tried || 'refused' in tried) return tried;
  const same = and(eq(plans.incidentId, incident.id), eq(plans.hash, hashPlan(tried)), eq(plans.status, 'rejected'));
  return (await tx.db.$count(plans, same)) > 0
    ? { refused: text('A person has rejected this plan.', '此方案已被人拒绝。') }
    : tried;
}

async function applyDecision(tx: Tx, incident: Incident, tried: ProposalDryRunResult | undefined): Promise<void> {
  const parent = await findAndLockParentIncident(tx, incident);
  const candidate = parent
    ? {
        refused: text(
          `${parent.id} has the same root cause, and carries the plan.`,
          `${parent.id} 根因相同，方案在该事件中。`,
        ),
      }
    : await unlessRejected(tx, incident, tried);
  const situation = await readDecisionInput(tx, incident, candidate);
  const { decision, urgency } = decideIncidentAction(tx.config, situation);
  const raised = toRaiseSignals(urgency);

  if (parent) {
    await recordPolicyDecisions(tx, [{ incident, decision, situation, planId: null }]);
    await applyIncidentSignals(tx, incident, { type: 'linked', parentId: parent.id });
    const reason = text(
      `${incident.id} has the same root cause, and is more urgent.`,
      `${incident.id} 根因相同，且更紧急。`,
    );
    await applyIncidentSignals(tx, parent, { type: 'raised', severity: incident.severity, reason }, ...raised);
    return;
  }
  if (decision.action === 'escalate' || !candidate || 'refused' in candidate) {
    const news =
      incident.proposal?.kind === 'undo' || (await findIncidentsWithNewFault(tx, [incident])).has(incident.id);
    await recordPolicyDecisions(tx, [{ incident, decision, situation, planId: null }]);
    await applyIncidentSignals(tx, incident, ...raised, {
      type: 'no_plan',
      news,
      reason: joinSentences(...fromStoredReasons(decision)),
    });
    return;
  }

  const id = `plan-${randomBytes(6).toString('hex')}`;
  const plan: Plan = { ...candidate, id, incidentId: incident.id, hash: hashPlan(candidate), status: 'proposed' };
  await tx.db.insert(plans).values({ ...plan, fault: incident.fault, createdAt: tx.now });
  await recordPolicyDecisions(tx, [{ incident, decision, situation, planId: id }]);
  const reason = text(
    `${plan.kind === 'undo' ? 'Undo offered' : 'Proposed'}, at ${decision.riskLevel} risk: ${formatPlan(plan).en}.`,
    `已提出${plan.kind === 'undo' ? '撤销' : '变更'}方案。`,
  );
  const next: IncidentSignal =
    decision.action === 'auto_resolve'
      ? await grantApproval(tx, incident, plan, undefined)
      : { type: 'planned', planId: id, consent: decision.action === 'await_consent', reason };
  await applyIncidentSignals(tx, incident, ...raised, next);
}

/** The agent's next step; or the SOP if it can be run, or else the diagnosis's own fix. */
async function dryRunBestProposal(
  dryRun: DryRunner,
  { cluster, proposal, agent }: Incident,
  sop: Awaited<ReturnType<SopFinder>>,
): Promise<ProposalDryRunResult | undefined> {
  if (agent?.next) return dryRun(cluster, { kind: 'step', actions: [agent.next] });
  const first = sop && ('refused' in sop ? sop : await dryRun(cluster, sop));
  return proposal && (!first || 'refused' in first) ? dryRun(cluster, proposal) : first;
}

async function decideOnFault(
  { store }: Dependencies,
  dryRun: DryRunner,
  seen: Incident,
  sop: Awaited<ReturnType<SopFinder>>,
): Promise<void> {
  // If the executor is down, the diagnosis goes out now, and the plan follows when it is back.
  let away = false;
  const tried = await dryRunBestProposal(dryRun, seen, sop).catch((error: unknown) => {
    if (!(error instanceof Outage)) throw error;
    away = true;
    return {
      refused: text(`The fix could not be dry-run yet. ${error.message}`, `暂时无法试运行此修复。${error.message}`),
    };
  });

  await store.transaction(async (tx) => {
    await takeApprovalLock(tx);
    const incident = await lockIncident(tx, seen.id);
    if (!awaitsDecision(incident, seen.round)) return;
    if (away && incident.state !== 'ANALYZING' && (await findIncidentsWithNewFault(tx, [incident])).size === 0) return;
    await applyDecision(tx, incident, tried);
    if (away) await applyIncidentSignals(tx, seen.id, { type: 'decision_deferred' });
  });
}

/** The severity rose while a plan was waiting. The plan stays as people saw it, and its risk is worked out again. */
async function rescorePlan(tx: Tx, seen: Incident): Promise<void> {
  const incident = await lockIncident(tx, seen.id);
  const plan = await findPlan(tx.db, incident.planId);
  if (!awaitsDecision(incident, seen.round) || !hasWaitingPlan(incident) || !plan) return;
  const situation = await readDecisionInput(tx, incident, plan);
  situation.holds = [
    ...situation.holds,
    text('The severity rose while the plan waited.', '方案等待期间，事件级别升高了。'),
  ];
  const { decision, urgency } = decideIncidentAction(tx.config, situation);
  await recordPolicyDecisions(tx, [{ incident, decision, situation, planId: plan.id }]);
  const { riskLevel, riskScore } = decision;
  const reason = text(
    `The severity rose, so the plan was scored again: ${riskLevel} risk, ${riskScore} of 100.`,
    `事件级别升高，方案已重新评分：${RISK_LEVEL_LABELS[riskLevel]['zh-CN']}风险，${riskScore}/100。`,
  );
  await applyIncidentSignals(tx, incident, ...toRaiseSignals(urgency), { type: 'rescored', reason });
}

/** With no fault there is nothing to link, dry-run or approve, so any number of incidents go to a person together. */
async function escalateWithoutPlan(tx: Tx, seen: Incident[]): Promise<void> {
  const rounds = new Map(seen.map(({ id, round }) => [id, round]));
  const locked = await lockIncidents(tx, [...rounds.keys()]);
  const waiting = locked.filter((incident) => awaitsDecision(incident, rounds.get(incident.id) ?? -1));
  const samples = await readIncidentAlerts(
    tx,
    waiting.map(({ id }) => id),
    ALERTS_SAMPLED,
  );
  const news = await findIncidentsWithNewFault(tx, waiting);
  const outcomes = waiting.map((incident, index) => {
    const { decision, urgency } = decideIncidentAction(
      tx.config,
      buildBaseDecisionInput(tx, incident, samples[index] ?? []),
    );
    const handed: IncidentSignal = {
      type: 'no_plan',
      news: news.has(incident.id),
      reason: joinSentences(...fromStoredReasons(decision)),
    };
    return { incident, decision, planId: null, signals: [...toRaiseSignals(urgency), handed] };
  });
  await recordPolicyDecisions(tx, outcomes);
  await applySignalsToIncidents(tx, outcomes);
}

/** Returns the handler that turns an incident's diagnosis and proposal into a link, a plan, a run, or a person. */
export function createPolicyDecisionHandler(
  dependencies: Dependencies,
  findSop: SopFinder,
): (request: Request) => Promise<void> {
  const { bus, store, clock } = dependencies;
  const dryRun = createDryRunnerWithBackoff(bus, clock);
  const find = createBatcher((ids: string[]) => store.query((db) => findIncidents(db, ids)));
  const escalateInBatch = createBatcher((seen: Incident[]) => store.transaction((tx) => escalateWithoutPlan(tx, seen)));
  const limiters = { critical: pLimit(DRY_RUNS_AT_ONCE), normal: pLimit(DRY_RUNS_AT_ONCE) };

  return async ({ incidentId, round }) => {
    const seen = await find(incidentId);
    if (!awaitsDecision(seen, round)) return;
    if (hasWaitingPlan(seen)) return store.transaction((tx) => rescorePlan(tx, seen));
    const sop = await findSop(seen);
    if (!sop && seen.fault === null && seen.proposal === null && !seen.byModel) await escalateInBatch(seen);
    else await limiters[severityToPriority(seen.severity)](() => decideOnFault(dependencies, dryRun, seen, sop));
  };
}
