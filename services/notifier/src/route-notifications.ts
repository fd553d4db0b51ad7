// Turns each notification that the lifecycle wrote into one delivery for each route that accepts it.
import {
  deliveries,
  equalsAnySql,
  insertRows,
  type Notification,
  notifications,
  type Tx,
  takeAdvisoryLock,
} from '@dod/store';
import { and, eq, sql } from 'drizzle-orm';
import type { DeliveryRoute } from './channels/channel.ts';
import { isPendingWithoutIndexSql, lockDeliveriesInIdOrderSql, type NewDelivery } from './delivery-queue.ts';
import type { Dependencies } from './dependencies.ts';

const BATCH = 2000;
const QUEUES = { page: 'urgent', card: 'normal', digest: 'gathering' } as const;

/** A page follows its own incident's earlier cards, so those must not wait among everyone else's. */
async function promoteCardsBeforePages(tx: Tx, pages: Notification[]): Promise<void> {
  if (pages.length === 0) return;
  const incidentIds = pages.map(({ incidentId }) => incidentId);
  const paged = equalsAnySql(deliveries.incidentId, incidentIds);
  await tx.db
    .update(deliveries)
    .set({ queue: 'urgent', nextAttemptAt: tx.now })
    .where(
      lockDeliveriesInIdOrderSql(
        and(paged, isPendingWithoutIndexSql, eq(deliveries.kind, 'card'), eq(deliveries.queue, 'normal')),
      ),
    );
}

export function buildDeliveryRows(tx: Tx, notification: Notification, routes: DeliveryRoute[]): NewDelivery[] {
  return routes
    .filter((one) => one.accepts(notification))
    .map(({ name, isSilent, followsPages }) => {
      const kind = (notification.kind === 'page' ? isSilent : followsPages) ? 'card' : notification.kind;
      return {
        notificationId: notification.id,
        incidentId: notification.incidentId,
        channel: name,
        kind,
        status: 'owed',
        queue: QUEUES[kind],
        nextAttemptAt:
          kind === 'digest' ? new Date(notification.createdAt.getTime() + tx.config.digest_interval) : tx.now,
      };
    });
}

async function routeBatch(tx: Tx, routes: DeliveryRoute[]): Promise<Notification[]> {
  const batch = await tx.db.select().from(notifications).where(sql`not routed`).orderBy(notifications.id).limit(BATCH);
  if (batch.length === 0) return batch;
  const firsts = routes.filter(({ fallback }) => !fallback);
  const followers = routes.filter(({ fallback, followsPages }) => !fallback || followsPages);
  const rows = batch.flatMap((notification) => {
    if (notification.kind !== 'page') return buildDeliveryRows(tx, notification, followers);
    const pending = buildDeliveryRows(tx, notification, firsts);
    if (pending.some(({ kind }) => kind === 'page')) return pending;
    return buildDeliveryRows(tx, notification, routes);
  });
  await insertRows(tx.db, deliveries, rows);
  const pages = batch.filter(({ kind }) => kind === 'page');
  await promoteCardsBeforePages(tx, pages);
  const ids = batch.map(({ id }) => id);
  await tx.db.update(notifications).set({ routed: true }).where(equalsAnySql(notifications.id, ids));
  return batch;
}

/** Routes a batch, and returns whether there is more. Replicas take turns, to keep each incident's order. */
export async function routeNotifications(
  { store, log, metrics }: Dependencies,
  routes: DeliveryRoute[],
): Promise<boolean> {
  const batch = await store.transaction(async (tx) => {
    await takeAdvisoryLock(tx, 'route notifications');
    return routeBatch(tx, routes);
  });
  for (const notification of batch) {
    if (notification.kind !== 'page' || routes.some((one) => one.accepts(notification))) continue;
    log.error(
      { incident: notification.incidentId, team: notification.team },
      'a page is undeliverable: no channel takes it',
    );
    metrics.deliveries.inc({ channel: '', kind: 'page', status: 'undeliverable' });
  }
  return batch.length === BATCH;
}
