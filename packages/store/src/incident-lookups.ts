// Look-ups that several services need.
import type { Report } from '@dod/investigation';
import type { Decision } from '@dod/policy';
import { and, desc, eq, type SQL } from 'drizzle-orm';
import { equalsAnyPlaceholderSql, prepareQuery } from './prepared-query.ts';
import { decisions, diagnoses, history, type Incident, incidents, plans } from './schema/index.ts';
import type { Db } from './transaction.ts';

const readIncidents = prepareQuery((db) =>
  db.select().from(incidents).where(equalsAnyPlaceholderSql(incidents.id, 'ids')),
);

export async function findIncident(db: Db, id: string): Promise<Incident | undefined> {
  const [row] = await readIncidents(db, { ids: [id] });
  return row;
}

/** In the order of the ids, with undefined for one that is not there. */
export async function findIncidents(db: Db, ids: string[]): Promise<(Incident | undefined)[]> {
  const found = new Map((await readIncidents(db, { ids })).map((row) => [row.id, row]));
  return ids.map((id) => found.get(id));
}

export async function findPlan(db: Db, id: string | null): Promise<typeof plans.$inferSelect | undefined> {
  const [row] = id === null ? [] : await db.select().from(plans).where(eq(plans.id, id));
  return row;
}

export async function findLatestDiagnosisRow(
  db: Db,
  incidentId: string,
): Promise<typeof diagnoses.$inferSelect | undefined> {
  const [row] = await db
    .select()
    .from(diagnoses)
    .where(eq(diagnoses.incidentId, incidentId))
    .orderBy(desc(diagnoses.id))
    .limit(1);
  return row;
}

export async function findLatestDiagnosis(db: Db, incidentId: string): Promise<Report | undefined> {
  return (await findLatestDiagnosisRow(db, incidentId))?.report;
}

/** With a `planId`, only the decisions on that plan count. */
export async function findLatestDecision(db: Db, incidentId: string, planId?: string): Promise<Decision | undefined> {
  const [row] = await db
    .select()
    .from(decisions)
    .where(and(eq(decisions.incidentId, incidentId), planId ? eq(decisions.planId, planId) : undefined))
    .orderBy(desc(decisions.id))
    .limit(1);
  return row?.decision;
}

/** Who made the latest entry of an incident's history that meets the condition. */
export async function findLatestActor(
  db: Db,
  incidentId: string,
  condition: SQL | undefined,
): Promise<string | undefined> {
  const [row] = await db
    .select({ actor: history.actor })
    .from(history)
    .where(and(eq(history.incidentId, incidentId), condition))
    .orderBy(desc(history.version))
    .limit(1);
  return row?.actor;
}
