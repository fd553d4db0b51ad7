// Reads what a message is made from.
import type { State } from '@dod/lifecycle';
import {
  type Alert,
  alerts,
  type Db,
  type Delivery,
  deliveries,
  findPlan,
  type Incident,
  incidents,
  latestDecision,
  latestDiagnosis,
  type Notification,
  notifications,
} from '@dod/store';
import { countDistinct, desc, eq, inArray, max, type SQL, sql } from 'drizzle-orm';

const ALERTS_SHOWN = 10;
const INCIDENTS_SHOWN = 50;

export interface CardFacts {
  notification: Notification;
  incident: Incident;
  alerts: Pick<Alert, 'name' | 'status' | 'severity' | 'annotations' | 'url'>[];
  report: Awaited<ReturnType<typeof latestDiagnosis>>;
  decision: Awaited<ReturnType<typeof latestDecision>>;
  plan: Awaited<ReturnType<typeof findPlan>>;
}

export interface DigestFacts {
  total: number;
  latest: { notification: Notification; title: string; currentState: State }[];
}

async function readFacts(db: Db, which: SQL, planFrom: 'notification' | 'incident'): Promise<CardFacts> {
  const [found] = await db
    .select({ notification: notifications, incident: incidents })
    .from(notifications)
    .innerJoin(incidents, eq(incidents.id, notifications.incidentId))
    .where(which)
    .orderBy(desc(notifications.version))
    .limit(1);
  if (!found) throw new Error('The incident is no longer stored.');
  const incidentId = found.incident.id;
  const { name, status, severity, annotations, url } = alerts;
  return {
    ...found,
    alerts: await db
      .select({ name, status, severity, annotations, url })
      .from(alerts)
      .where(eq(alerts.incidentId, incidentId))
      .orderBy(desc(eq(status, 'firing')), desc(eq(severity, 'critical')), alerts.id)
      .limit(ALERTS_SHOWN),
    report: await latestDiagnosis(db, incidentId),
    decision: await latestDecision(db, incidentId),
    plan: await findPlan(db, found[planFrom].planId),
  };
}

export function readCardFacts(db: Db, notificationId: number): Promise<CardFacts> {
  return readFacts(db, eq(notifications.id, notificationId), 'notification');
}

/** For a card that is kept up to date: the incident's latest news, and the plan that it has now. */
export function readPresentFacts(db: Db, incidentId: string): Promise<CardFacts> {
  return readFacts(db, sql`${eq(notifications.incidentId, incidentId)} and event <> 'repeat'`, 'incident');
}

export async function readDigestFacts(db: Db, digest: Delivery): Promise<DigestFacts> {
  const carried = eq(deliveries.digestId, digest.id);
  const newest = max(deliveries.notificationId);
  const [counted] = await db
    .select({ total: countDistinct(deliveries.incidentId) })
    .from(deliveries)
    .where(carried);
  const shown = db
    .select({ id: newest })
    .from(deliveries)
    .where(carried)
    .groupBy(deliveries.incidentId)
    .orderBy(desc(newest))
    .limit(INCIDENTS_SHOWN);
  const latest = await db
    .select({ notification: notifications, title: incidents.title, currentState: incidents.state })
    .from(notifications)
    .innerJoin(incidents, eq(incidents.id, notifications.incidentId))
    .where(inArray(notifications.id, shown))
    .orderBy(desc(notifications.id));
  return { total: counted?.total ?? 0, latest };
}
