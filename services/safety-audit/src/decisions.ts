import { randomBytes } from 'node:crypto';
import type { Signal } from '@dod/lifecycle';
import { type Decision, decide } from '@dod/policy';
import { type Plan, planHash } from '@dod/procedures';
import { Outage } from '@dod/runtime';
import { changeIncident, decisions, findIncident, type Incident, lockIncident, plans, type Tx } from '@dod/store';
import { and, desc, eq } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { type DryRun, dryRun } from './dry-run.ts';
import { grant, summarise, takeAuthority } from './grant.ts';
import { findParent } from './links.ts';
import { situationOf } from './situation.ts';

interface Request {
  incidentId: string;
  round: number;
}

function awaits(incident: Incident | undefined, round: number): incident is Incident {
  return incident?.pending === 'decision' && incident.round === round;
}

export async function recordDecision(
  tx: Tx,
  incident: Incident,
  decision: Decision,
  planId: string | null,
): Promise<void> {
  await tx.db
    .insert(decisions)
    .values({ incidentId: incident.id, planId, fault: incident.fault, createdAt: tx.now, decision });
  tx.audit({ actor: 'dod-agent', action: 'incident.decide', incidentId: incident.id, details: { planId, decision } });
}

/** A person's no holds until the target or the proposal changes. */
async function unlessRejected(tx: Tx, incident: Incident, tried: DryRun | undefined): Promise<DryRun | undefined> {
  if (!tried || 'refused' in tried) return tried;
  const same = and(eq(plans.incidentId, incident.id), eq(plans.hash, planHash(tried)), eq(plans.status, 'rejected'));
  return (await tx.db.$count(plans, same)) > 0 ? { refused: 'A person has rejected this plan.' } : tried;
}

async function faultIsNews(tx: Tx, { id, fault }: Incident): Promise<boolean> {
  const [last] = await tx.db
    .select({ fault: decisions.fault })
    .from(decisions)
    .where(eq(decisions.incidentId, id))
    .orderBy(desc(decisions.id))
    .limit(1);
  return fault !== (last?.fault ?? null);
}

async function conclude(tx: Tx, incident: Incident, tried: DryRun | undefined): Promise<void> {
  const parent = await findParent(tx, incident);
  const candidate = parent
    ? { refused: `${parent.id} has the same root cause, and carries the plan.` }
    : await unlessRejected(tx, incident, tried);
  const { decision, urgency } = decide(tx.config, await situationOf(tx, incident, candidate));
  const raised: Signal[] = urgency ? [{ type: 'raised', ...urgency }] : [];

  if (parent) {
    await recordDecision(tx, incident, decision, null);
    await changeIncident(tx, incident, { type: 'linked', parentId: parent.id });
    const reason = `${incident.id} has the same root cause, and is more urgent.`;
    await changeIncident(tx, parent, { type: 'raised', severity: incident.severity, reason }, ...raised);
    return;
  }
  if (decision.action === 'escalate' || !candidate || 'refused' in candidate) {
    const news = incident.proposal?.kind === 'undo' || (await faultIsNews(tx, incident));
    await recordDecision(tx, incident, decision, null);
    await changeIncident(tx, incident, ...raised, { type: 'no_plan', news, reason: decision.reasons.join(' ') });
    return;
  }

  const id = `plan-${randomBytes(6).toString('hex')}`;
  const plan: Plan = { ...candidate, id, incidentId: incident.id, hash: planHash(candidate), status: 'proposed' };
  await tx.db.insert(plans).values({ ...plan, fault: incident.fault, createdAt: tx.now });
  await recordDecision(tx, incident, decision, id);
  const reason = `${plan.kind === 'undo' ? 'Undo offered' : 'Proposed'}, at ${decision.riskLevel} risk: ${summarise(plan)}`;
  const next: Signal =
    decision.action === 'auto_resolve'
      ? await grant(tx, incident, plan, undefined)
      : { type: 'planned', planId: id, consent: decision.action === 'await_consent', reason };
  await changeIncident(tx, incident, ...raised, next);
}

/** Turns an incident's diagnosis and proposal into a decision: a link, a plan, a run, or a person. */
export async function makeDecision({ bus, store }: Dependencies, { incidentId, round }: Request): Promise<void> {
  const seen = await store.query((db) => findIncident(db, incidentId));
  if (!awaits(seen, round)) return;

  // Nobody waits for an executor that is away: the diagnosis goes out now, and the plan follows when it is back.
  let away = false;
  const tried = await (seen.proposal ? dryRun(bus, seen.cluster, seen.proposal) : undefined)?.catch(
    (error: unknown) => {
      if (!(error instanceof Outage)) throw error;
      away = true;
      return { refused: `The fix could not be dry-run yet. ${error.message}` };
    },
  );

  await store.transaction(async (tx) => {
    if (seen.fault !== null) await takeAuthority(tx);
    const incident = await lockIncident(tx, incidentId);
    if (!awaits(incident, round)) return;
    if (away && incident.state !== 'ANALYZING' && !(await faultIsNews(tx, incident))) return;
    await conclude(tx, incident, tried);
    if (away) await changeIncident(tx, incidentId, { type: 'decision_deferred' });
  });
}
