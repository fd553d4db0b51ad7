import { describeSteps } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import {
  approvals,
  type Db,
  deliveries,
  feedback,
  findPlan,
  history,
  incidents,
  latestDecision,
  latestDiagnosis,
  modelUsage,
  notes,
  notifications,
  ticketedIncidents,
  tickets,
} from '@dod/store';
import { and, eq, or } from 'drizzle-orm';
import type * as z from 'zod';
import { MAX_LIMIT, matching, shown } from '../paging.ts';
import * as shapes from '../shapes/incident.ts';
import { listAlerts } from './alerts.ts';
import { findRun } from './runs.ts';

type Detail = z.infer<typeof shapes.incidentDetail>;

export async function readIncident(db: Db, id: string): Promise<z.infer<typeof shapes.incident>> {
  const [incident] = await db.select(shown(incidents, shapes.incident)).from(incidents).where(eq(incidents.id, id));
  if (!incident) throw new Refusal('not_found', `There is no incident ${id}.`);
  return incident;
}

async function readPlan(db: Db, id: string | null): Promise<Detail['plan']> {
  const row = await findPlan(db, id);
  if (!row) return null;
  const { fault: _fault, ...plan } = row;
  const [approval = null] = await db
    .select(shown(approvals, shapes.approval))
    .from(approvals)
    .where(eq(approvals.planId, plan.id));
  return { ...plan, descriptions: describeSteps(plan), approval, run: await findRun(db, plan.id) };
}

async function readNotifications(db: Db, id: string): Promise<Detail['notifications']> {
  const rows = await db
    .select({ news: shown(notifications, shapes.notification), delivery: shown(deliveries, shapes.delivery) })
    .from(notifications)
    .leftJoin(deliveries, and(eq(deliveries.incidentId, id), eq(deliveries.notificationId, notifications.id)))
    .where(eq(notifications.incidentId, id))
    .orderBy(notifications.version, deliveries.id);
  const byId = new Map<number, Detail['notifications'][number]>();
  for (const { news, delivery } of rows) {
    const entry = byId.get(news.id) ?? { ...news, deliveries: [] };
    if (delivery) entry.deliveries.push(delivery);
    byId.set(news.id, entry);
  }
  return [...byId.values()];
}

export function readNotes(db: Db, id: string): Promise<Detail['notes']> {
  return db.select(shown(notes, shapes.note)).from(notes).where(eq(notes.incidentId, id)).orderBy(notes.id);
}

export async function readDetail(db: Db, id: string): Promise<Detail> {
  const incident = await readIncident(db, id);
  const family = await db
    .select(shown(incidents, shapes.relative))
    .from(incidents)
    .where(or(eq(incidents.parentId, id), matching(incidents.id, incident.parentId ?? undefined)))
    .orderBy(incidents.number);
  const [ticket = null] = await db
    .select(shown(tickets, shapes.ticket))
    .from(ticketedIncidents)
    .innerJoin(tickets, eq(tickets.id, ticketedIncidents.ticketId))
    .where(eq(ticketedIncidents.incidentId, id));
  return {
    ...incident,
    ticket,
    modelUsage: await modelUsage(db, { incidentId: id }),
    diagnosis: (await latestDiagnosis(db, id)) ?? null,
    decision: (await latestDecision(db, id)) ?? null,
    plan: await readPlan(db, incident.planId),
    history: await db
      .select(shown(history, shapes.historyEntry))
      .from(history)
      .where(eq(history.incidentId, id))
      .orderBy(history.version),
    alerts: (await listAlerts(db, { incidentId: id, limit: MAX_LIMIT })).items,
    parent: family.find((one) => one.id === incident.parentId) ?? null,
    linked: family.filter((one) => one.id !== incident.parentId),
    notes: await readNotes(db, id),
    notifications: await readNotifications(db, id),
    feedback: await db
      .select(shown(feedback, shapes.feedbackEntry))
      .from(feedback)
      .where(eq(feedback.incidentId, id))
      .orderBy(feedback.id),
  };
}
