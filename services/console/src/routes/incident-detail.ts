import { formatPlanSteps } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import {
  approvals,
  type Db,
  deliveries,
  feedback,
  findLatestDecision,
  findLatestDiagnosis,
  findPlan,
  history,
  incidents,
  notes,
  notifications,
  sumModelUsage,
  ticketedIncidents,
  tickets,
} from '@dod/store';
import { and, eq, or } from 'drizzle-orm';
import type * as z from 'zod';
import { refusals } from '../messages.ts';
import { MAX_PAGE_SIZE, optionalFilter, pickColumns } from '../paging.ts';
import * as schemas from '../schemas/incident.ts';
import { listAlerts } from './alerts.ts';
import { findRun } from './runs.ts';

type Detail = z.infer<typeof schemas.incidentDetailSchema>;

export async function requireIncident(db: Db, id: string): Promise<z.infer<typeof schemas.incidentSchema>> {
  const [incident] = await db
    .select(pickColumns(incidents, schemas.incidentSchema))
    .from(incidents)
    .where(eq(incidents.id, id));
  if (!incident) throw new Refusal('not_found', refusals.noIncident(id));
  return incident;
}

async function readPlan(db: Db, id: string | null): Promise<Detail['plan']> {
  const row = await findPlan(db, id);
  if (!row) return null;
  const { fault: _fault, ...plan } = row;
  const [approval = null] = await db
    .select(pickColumns(approvals, schemas.approvalSchema))
    .from(approvals)
    .where(eq(approvals.planId, plan.id));
  return {
    ...plan,
    descriptions: formatPlanSteps(plan).map(({ en }) => en),
    approval,
    run: await findRun(db, plan.id),
  };
}

async function readNotifications(db: Db, id: string): Promise<Detail['notifications']> {
  const rows = await db
    .select({
      news: pickColumns(notifications, schemas.notificationSchema),
      delivery: pickColumns(deliveries, schemas.deliverySchema),
    })
    .from(notifications)
    .leftJoin(deliveries, and(eq(deliveries.incidentId, id), eq(deliveries.notificationId, notifications.id)))
    .where(eq(notifications.incidentId, id))
    .orderBy(notifications.version, deliveries.id);
  const byId = new Map<number, Detail['notifications'][number]>();
  for (const { news: notification, delivery } of rows) {
    const entry = byId.get(notification.id) ?? { ...notification, deliveries: [] };
    if (delivery) entry.deliveries.push(delivery);
    byId.set(notification.id, entry);
  }
  return [...byId.values()];
}

export function readNotes(db: Db, id: string): Promise<Detail['notes']> {
  return db
    .select(pickColumns(notes, schemas.noteSchema))
    .from(notes)
    .where(eq(notes.incidentId, id))
    .orderBy(notes.id);
}

export async function readIncidentDetail(db: Db, id: string): Promise<Detail> {
  const incident = await requireIncident(db, id);
  const related = await db
    .select(pickColumns(incidents, schemas.relatedIncidentSchema))
    .from(incidents)
    .where(or(eq(incidents.parentId, id), optionalFilter(incidents.id, incident.parentId ?? undefined)))
    .orderBy(incidents.number);
  const [ticket = null] = await db
    .select(pickColumns(tickets, schemas.ticketSchema))
    .from(ticketedIncidents)
    .innerJoin(tickets, eq(tickets.id, ticketedIncidents.ticketId))
    .where(eq(ticketedIncidents.incidentId, id));
  return {
    ...incident,
    ticket,
    modelUsage: await sumModelUsage(db, { incidentId: id }),
    diagnosis: (await findLatestDiagnosis(db, id)) ?? null,
    decision: (await findLatestDecision(db, id)) ?? null,
    plan: await readPlan(db, incident.planId),
    history: await db
      .select(pickColumns(history, schemas.historyEntrySchema))
      .from(history)
      .where(eq(history.incidentId, id))
      .orderBy(history.version),
    alerts: (await listAlerts(db, { incidentId: id, limit: MAX_PAGE_SIZE })).items,
    parent: related.find((one) => one.id === incident.parentId) ?? null,
    linked: related.filter((one) => one.id !== incident.parentId),
    notes: await readNotes(db, id),
    notifications: await readNotifications(db, id),
    feedback: await db
      .select(pickColumns(feedback, schemas.feedbackSchema))
      .from(feedback)
      .where(eq(feedback.incidentId, id))
      .orderBy(feedback.id),
  };
}
