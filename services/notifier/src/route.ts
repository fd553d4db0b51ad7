// From notifications, which the lifecycle writes, to deliveries: one for each channel that takes the news.
import { anyOf, deliveries, insertRows, type Notification, notifications, type Tx, takeTurn } from '@dod/store';
import { and, eq, sql } from 'drizzle-orm';
import type { Route } from './channels/channel.ts';
import type { Dependencies } from './dependencies.ts';
import { isStillOwed, lockedInOrder } from './queue.ts';

const BATCH = 2000;
const QUEUES = { page: 'urgent', card: 'normal', digest: 'gathering' } as const;

/** A page follows its own incident's earlier cards, so those must not wait among everyone else's. */
async function hurryCardsBefore(tx: Tx, pages: Notification[]): Promise<void> {
  if (pages.length === 0) return;
  const paged = anyOf(
    deliveries.incidentId,
    pages.map(({ incidentId }) => incidentId),
  );
  await tx.db
    .update(deliveries)
    .set({ queue: 'urgent', nextAttemptAt: tx.now })
    .where(lockedInOrder(and(paged, isStillOwed, eq(deliveries.kind, 'card'), eq(deliveries.queue, 'normal'))));
}

export function deliveriesOf(tx: Tx, news: Notification, routes: Route[]): (typeof deliveries.$inferInsert)[] {
  return routes
    .filter((one) => one.takes(news))
    .map(({ name, wakesNobody }) => {
      const kind = wakesNobody && news.kind === 'page' ? 'card' : news.kind;
      return {
        notificationId: news.id,
        incidentId: news.incidentId,
        channel: name,
        kind,
        status: 'owed',
        queue: QUEUES[kind],
        nextAttemptAt: kind === 'digest' ? new Date(news.createdAt.getTime() + tx.config.digest_interval) : tx.now,
      };
    });
}

async function routeBatch(tx: Tx, routes: Route[]): Promise<Notification[]> {
  const batch = await tx.db.select().from(notifications).where(sql`not routed`).orderBy(notifications.id).limit(BATCH);
  if (batch.length === 0) return batch;
  const firsts = routes.filter(({ fallback }) => !fallback);
  const rows = batch.flatMap((news) => {
    const owed = deliveriesOf(tx, news, firsts);
    if (news.kind !== 'page' || owed.some(({ kind }) => kind === 'page')) return owed;
    return deliveriesOf(tx, news, routes);
  });
  await insertRows(tx.db, deliveries, rows);
  await hurryCardsBefore(
    tx,
    batch.filter(({ kind }) => kind === 'page'),
  );
  await tx.db
    .update(notifications)
    .set({ routed: true })
    .where(
      anyOf(
        notifications.id,
        batch.map(({ id }) => id),
      ),
    );
  return batch;
}

/** Routes a batch, and returns whether there is more. Copies take turns, which keeps each incident's news in order. */
export async function route({ store, log, metrics }: Dependencies, routes: Route[]): Promise<boolean> {
  const batch = await store.transaction(async (tx) => {
    await takeTurn(tx, 'route notifications');
    return routeBatch(tx, routes);
  });
  for (const news of batch) {
    if (news.kind !== 'page' || routes.some((one) => one.takes(news))) continue;
    log.error({ incident: news.incidentId, team: news.team }, 'a page is undeliverable: no channel takes it');
    metrics.deliveries.inc({ channel: '', kind: 'page', status: 'undeliverable' });
  }
  return batch.length === BATCH;
}
