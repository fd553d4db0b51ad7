// Reads the rows that a notification's payload is built from.
import type { Report } from '@dod/investigation';
import type { IncidentState } from '@dod/lifecycle';
import type { Decision } from '@dod/policy';
import {
  type Alert,
  type Correction,
  type Db,
  type Delivery,
  deliveries,
  equalsAnyPlaceholderSql,
  type Incident,
  incidents,
  LATEST_CORRECTION_SQL,
  type Notification,
  notifications,
  type PreparedQuery,
  plans,
  prepareQuery,
} from '@dod/store';
import { countDistinct, desc, eq, inArray, max, type SQL, sql } from 'drizzle-orm';

const ALERTS_SHOWN = 10;
const INCIDENTS_SHOWN = 50;

export const ticketUrlSql = sql<string | null>`(
  select url from ticketed_incidents link join tickets on tickets.id = link.ticket_id
  where link.incident_id = incidents.id)`;

/** A card's version is its incident's, and one more for a ticket and each feedback, which add nothing to the history. */
export const cardVersionSql = sql<number>`incidents.version + (${ticketUrlSql} is not null)::int
  + (select count(*)::int from feedback where incident_id = incidents.id)`;

export interface NotificationWithIncidentData {
  notification: Notification;
  incident: Incident;
  alerts: Pick<Alert, 'name' | 'status' | 'severity' | 'labels' | 'annotations' | 'url' | 'silencedBy'>[];
  report: Report | null;
  correction: Correction | null;
  decision: Decision | null;
  plan: typeof plans.$inferSelect | null;
  ticketUrl: string | null;
  cardVersion: number;
}

export interface DigestData {
  total: number;
  latest: { notification: Notification; title: string; currentState: IncidentState }[];
}

const prepareDataQuery = (
  which: SQL,
  planOf: typeof notifications | typeof incidents,
): PreparedQuery<NotificationWithIncidentData[]> =>
  prepareQuery<NotificationWithIncidentData[]>((db) =>
    db
      .select({
        notification: notifications,
        incident: incidents,
        alerts: sql<NotificationWithIncidentData['alerts']>`(select coalesce(json_agg(shown), '[]') from (
        select name, status, severity, labels, annotations, url, silenced_by as "silencedBy"
        from alerts where incident_id = incidents.id
        order by status = 'firing' desc, silenced_by is null desc, severity = 'critical' desc,
          starts_with(incidents.title, name) desc, severity = 'warning' desc, id limit ${ALERTS_SHOWN}) shown)`,
        report: sql<Report | null>`(select report from diagnoses where incident_id = incidents.id order by id desc limit 1)`,
        correction: LATEST_CORRECTION_SQL,
        decision: sql<Decision | null>`(select decision from decisions where incident_id = incidents.id order by id desc limit 1)`,
        plan: plans,
        ticketUrl: ticketUrlSql,
        cardVersion: cardVersionSql,
      })
      .from(notifications)
      .innerJoin(incidents, eq(incidents.id, notifications.incidentId))
      .leftJoin(plans, eq(plans.id, planOf.planId))
      .where(which),
  );

const readByIds = prepareDataQuery(equalsAnyPlaceholderSql(notifications.id, 'ids'), notifications);
const readLatest = prepareDataQuery(
  sql`${notifications.id} = (select id from notifications
    where incident_id = ${sql.placeholder('incidentId')} and event <> 'repeat' order by version desc limit 1)`,
  incidents,
);

function requireFound(data: NotificationWithIncidentData | undefined): NotificationWithIncidentData {
  if (!data) throw new Error('The incident is no longer stored.');
  return data;
}

/** In one statement, and in the order of the ids. */
export async function readManyNotifications(
  db: Db,
  notificationIds: number[],
): Promise<NotificationWithIncidentData[]> {
  const found = await readByIds(db, { ids: notificationIds });
  const byId = new Map(found.map((data) => [data.notification.id, data]));
  return notificationIds.map((id) => requireFound(byId.get(id)));
}

export async function readNotification(db: Db, notificationId: number): Promise<NotificationWithIncidentData> {
  return requireFound((await readByIds(db, { ids: [notificationId] }))[0]);
}

/** Reads the incident's latest notification with its current plan, for a card that is kept up to date. */
export async function readLatestNotification(db: Db, incidentId: string): Promise<NotificationWithIncidentData> {
  return requireFound((await readLatest(db, { incidentId }))[0]);
}

export async function readDigestData(db: Db, digest: Delivery): Promise<DigestData> {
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
