import { type Decision, type DecisionInput, toStoredDecisionInput } from '@dod/policy';
import { decisions, equalsAnySql, type Incident, insertRows, type Tx } from '@dod/store';
import { desc } from 'drizzle-orm';

export async function recordPolicyDecisions(
  tx: Tx,
  made: { incident: Incident; decision: Decision; planId: string | null; situation?: DecisionInput }[],
): Promise<void> {
  const rows = made.map(({ incident: { id, fault }, decision, planId, situation }) => ({
    incidentId: id,
    planId,
    fault,
    createdAt: tx.now,
    decision,
    situation: situation ? toStoredDecisionInput(situation) : null,
  }));
  await insertRows(tx.db, decisions, rows);
  for (const { incidentId, planId, decision } of rows) {
    tx.audit({ actor: 'dod-agent', action: 'incident.decide', incidentId, details: { planId, decision } });
    const { action, riskScore, riskLevel, autonomy } = decision;
    tx.log({ incident: incidentId, plan: planId ?? undefined, action, riskScore, riskLevel, autonomy }, 'decided');
  }
}

/** The ids of the incidents whose fault is not the one that was last decided on. */
export async function findIncidentsWithNewFault({ db }: Tx, all: Incident[]): Promise<Set<string>> {
  const ids = all.map(({ id }) => id);
  const latest = await db
    .selectDistinctOn([decisions.incidentId], { id: decisions.incidentId, fault: decisions.fault })
    .from(decisions)
    .where(equalsAnySql(decisions.incidentId, ids))
    .orderBy(decisions.incidentId, desc(decisions.id));
  const decided = new Map(latest.map(({ id, fault }) => [id, fault]));
  return new Set(all.filter(({ id, fault }) => fault !== (decided.get(id) ?? null)).map(({ id }) => id));
}
