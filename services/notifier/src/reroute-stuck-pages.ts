// Passes a page that is not getting through to the fallback channels.
import { SECOND_MS } from '@dod/runtime';
import { deliveries, equalsAnySql, insertRows, notifications, takeAdvisoryLock } from '@dod/store';
import { and, eq, lt, not, or, sql } from 'drizzle-orm';
import type { DeliveryRoute } from './channels/channel.ts';
import type { Dependencies } from './dependencies.ts';
import { buildDeliveryRows } from './route-notifications.ts';

const ATTEMPTS = 2;
const FALLBACK_DELAY = 30 * SECOND_MS;

/** A mention that only waits for the rate limit needs no fallback once its direct message has arrived. */
const isRedundantMention = sql`(deliveries.error is null and deliveries.channel like '%-mention' and exists (
  select from deliveries direct
  where direct.incident_id = deliveries.incident_id and direct.notification_id = deliveries.notification_id
    and direct.channel = replace(deliveries.channel, '-mention', '-direct') and direct.status = 'delivered'))`;

/** The original channel keeps retrying as well. */
export async function rerouteStuckPages({ store, log, metrics }: Dependencies, routes: DeliveryRoute[]): Promise<void> {
  const standbys = routes.filter(({ fallback }) => fallback);
  const stuck = await store.transaction(async (tx) => {
    await takeAdvisoryLock(tx, 'route notifications');
    const isStuck = or(
      eq(deliveries.status, 'failed'),
      sql`attempts >= ${ATTEMPTS} and error is not null`,
      and(lt(notifications.createdAt, new Date(tx.now.getTime() - FALLBACK_DELAY)), not(isRedundantMention)),
    );
    const isWatched = sql`deliveries.kind = 'page' and not passed_on and status in ('owed', 'failed')`;
    const found = await tx.db
      .update(deliveries)
      .set({ passedOn: true })
      .from(notifications)
      .where(and(eq(notifications.id, deliveries.notificationId), isWatched, isStuck))
      .returning({ channel: deliveries.channel, error: deliveries.error, newsId: deliveries.notificationId });
    if (found.length === 0) return [];
    const notificationIds = found.map(({ newsId: notificationId }) => notificationId);
    const pages = await tx.db.select().from(notifications).where(equalsAnySql(notifications.id, notificationIds));
    const names = standbys.map(({ name }) => name);
    const incidentIds = pages.map(({ incidentId }) => incidentId);
    const earlier = await tx.db
      .select({ newsId: deliveries.notificationId })
      .from(deliveries)
      .where(and(equalsAnySql(deliveries.incidentId, incidentIds), equalsAnySql(deliveries.channel, names)));
    const passed = new Set(earlier.map(({ newsId: notificationId }) => notificationId));
    const rows = pages.filter(({ id }) => !passed.has(id)).flatMap((page) => buildDeliveryRows(tx, page, standbys));
    await insertRows(tx.db, deliveries, rows);
    const incidentOf = new Map(pages.map(({ id, incidentId }) => [id, incidentId]));
    return found.map(({ channel, error, newsId: notificationId }) => ({
      incident: incidentOf.get(notificationId),
      channel,
      reason: error,
    }));
  });
  for (const page of stuck) {
    log.error(page, 'a page is not getting through');
    metrics.deliveries.inc({ channel: page.channel, kind: 'page', status: 'undeliverable' });
  }
}
