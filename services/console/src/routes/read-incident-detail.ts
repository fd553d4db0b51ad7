import { isOpenState } from '@dod/lifecycle';
import { formatPlanSteps } from '@dod/procedures';
import { type Language, Refusal } from '@dod/runtime';
import {
  approvals,
  type Db,
  DIAGNOSIS_ID_SQL,
  diagnoses,
  feedback,
  findLatestDecision,
  incidents,
  notes,
  plans,
  readCorrections,
  sumModelUsage,
  ticketedIncidents,
  tickets,
} from '@dod/store';
import { eq, inArray, or, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { type Episode, splitIntoEpisodes } from '../incident-episodes.ts';
import { refusalMessages } from '../messages.ts';
import { MAX_PAGE_SIZE, optionalFilterSql, pickColumns } from '../pagination.ts';
import * as schemas from '../schemas/incident.ts';
import { listAlerts } from './alerts.ts';
import { type HistoryExtent, readEpisodeBoundaries, readLatestHistory } from './incident-history.ts';
import { findRun } from './runs.ts';

type Detail = z.infer<typeof schemas.incidentDetailSchema>;

export async function requireIncident(db: Db, id: string): Promise<z.infer<typeof schemas.incidentSchema>> {
  const [incident] = await db
    .select(pickColumns(incidents, schemas.incidentSchema))
    .from(incidents)
    .where(eq(incidents.id, id));
  if (!incident) throw new Refusal('not_found', refusalMessages.noIncident(id));
  return incident;
}

async function readPlans(db: Db, incidentId: string, language: Language): Promise<Episode['plans']> {
  const rows = await db
    .select({ row: plans, approval: pickColumns(approvals, schemas.approvalSchema) })
    .from(plans)
    .leftJoin(approvals, eq(approvals.planId, plans.id))
    .where(eq(plans.incidentId, incidentId))
    .orderBy(plans.createdAt);
  const found: Episode['plans'] = [];
  for (const { row, approval } of rows) {
    const { fault: _fault, ...plan } = row;
    const descriptions = formatPlanSteps(plan).map((step) => step[language]);
    found.push({ ...plan, descriptions, approval, run: await findRun(db, plan.id) });
  }
  return found;
}

export async function findDiagnosisId(db: Db, id: string): Promise<number | null> {
  const [row] = await db.select({ id: DIAGNOSIS_ID_SQL }).from(incidents).where(eq(incidents.id, id));
  return row?.id ?? null;
}

/** Reads every episode's diagnosis and plans, and picks those that stand for the whole incident. */
async function readRecord(
  db: Db,
  incident: Pick<Detail, 'id' | 'state' | 'planId' | 'createdAt' | 'history'>,
  language: Language,
): Promise<
  Pick<Detail, 'diagnosisId' | 'diagnosis' | 'correction' | 'recommendations' | 'plan' | 'decision' | 'episodes'>
> {
  const signature = sql<string | null>`cause_signature(report)`;
  const summaries = await db
    .select({ id: diagnoses.id, createdAt: diagnoses.createdAt, signature })
    .from(diagnoses)
    .where(eq(diagnoses.incidentId, incident.id))
    .orderBy(diagnoses.id);
  const allPlans = await readPlans(db, incident.id, language);
  const episodes = splitIntoEpisodes(incident, summaries, allPlans);
  const diagnosisId = await findDiagnosisId(db, incident.id);
  const ids = [diagnosisId, ...episodes.map((one) => one.diagnosisId)];
  const corrections = await readCorrections(db, incident.id, ids);
  const rows = await db
    .select()
    .from(diagnoses)
    .where(
      inArray(
        diagnoses.id,
        ids.filter((id) => id !== null),
      ),
    );
  const findReport = (id: number | null): Detail['diagnosis'] => rows.find((row) => row.id === id)?.report ?? null;
  const lastPlan = isOpenState(incident.state) ? undefined : allPlans.at(-1);
  const plan = allPlans.find(({ id }) => id === incident.planId) ?? lastPlan ?? null;
  const diagnosis = findReport(diagnosisId);
  const correction = corrections.get(diagnosisId) ?? null;
  // Advice follows from the diagnosis and includes its fix, so it is left out if people turned either down.
  const isTurnedDown = correction?.incorrect || (plan?.status === 'rejected' && plan.kind !== 'undo');
  const doneSteps =
    plan?.run?.status === 'verified' ? formatPlanSteps(plan).flatMap((step) => Object.values(step)) : [];
  const advice = (diagnosis?.recommendations ?? []).filter(({ action }) => !doneSteps.includes(action));
  // An ended incident shows its last plan, which may be of an earlier episode than its last decision.
  const planDecision = lastPlan && (await findLatestDecision(db, incident.id, plan?.id));
  return {
    diagnosisId,
    diagnosis,
    correction,
    recommendations: isTurnedDown ? [] : advice,
    plan,
    decision: planDecision ?? (await findLatestDecision(db, incident.id)) ?? null,
    episodes: episodes.map((episode) => {
      const report = findReport(episode.diagnosisId);
      return {
        ...episode,
        diagnosis: report && { findings: report.findings },
        correction: corrections.get(episode.diagnosisId) ?? null,
      };
    }),
  };
}

export function readIncidentNotes(db: Db, id: string): Promise<Detail['notes']> {
  return db
    .select(pickColumns(notes, schemas.noteSchema))
    .from(notes)
    .where(eq(notes.incidentId, id))
    .orderBy(notes.id);
}

export async function readIncidentDetail(
  db: Db,
  id: string,
  language: Language,
  extent: HistoryExtent,
): Promise<Detail> {
  const incident = await requireIncident(db, id);
  const related = await db
    .select(pickColumns(incidents, schemas.relatedIncidentSchema))
    .from(incidents)
    .where(or(eq(incidents.parentId, id), optionalFilterSql(incidents.id, incident.parentId ?? undefined)))
    .orderBy(incidents.number);
  const [ticket = null] = await db
    .select(pickColumns(tickets, schemas.ticketSchema))
    .from(ticketedIncidents)
    .innerJoin(tickets, eq(tickets.id, ticketedIncidents.ticketId))
    .where(eq(ticketedIncidents.incidentId, id));
  const detail = {
    ...incident,
    ticket,
    modelUsage: await sumModelUsage(db, { incidentId: id }),
    ...(await readLatestHistory(db, id, extent)),
    alerts: (await listAlerts(db, { incidentId: id, limit: MAX_PAGE_SIZE })).items,
    parent: related.find((one) => one.id === incident.parentId) ?? null,
    linked: related.filter((one) => one.id !== incident.parentId),
    notes: await readIncidentNotes(db, id),
    feedback: await db
      .select(pickColumns(feedback, schemas.feedbackSchema))
      .from(feedback)
      .where(eq(feedback.incidentId, id))
      .orderBy(feedback.id),
  };
  const history = detail.historyNext === null ? detail.history : await readEpisodeBoundaries(db, id);
  return { ...detail, ...(await readRecord(db, { ...detail, history }, language)) };
}
