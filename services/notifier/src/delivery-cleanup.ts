import { DAY_MS } from '@dod/runtime';
import { replies } from '@dod/store';
import { lt } from 'drizzle-orm';
import type { DeliveryRoute } from './channels/channel.ts';
import { countPendingDeliveries, failDeliveriesToRemovedChannels } from './delivery-queue.ts';
import type { Dependencies } from './dependencies.ts';

/** Fails the deliveries whose channel was removed, and updates the gauge of pending ones. */
export async function failOrphanedAndGaugeDeliveries(
  { store, log, metrics, clock }: Dependencies,
  routes: DeliveryRoute[],
): Promise<void> {
  const names = routes.map(({ name }) => name);
  for (const { incidentId, channel, kind } of await store.query((db) =>
    failDeliveriesToRemovedChannels(db, names, clock()),
  )) {
    log.error({ incident: incidentId, channel, kind }, 'a notification is undeliverable: its channel is gone');
    metrics.deliveries.inc({ channel, kind, status: 'undeliverable' });
  }
  const counts = await store.query(countPendingDeliveries);
  for (const kind of ['page', 'card', 'digest'])
    metrics.deliveriesOwed.set({ kind }, counts.find((one) => one.kind === kind)?.owed ?? 0);
}

/** Replies are kept for a week, long after a chat could redeliver the message that they answered. */
export async function deleteOldReplies({ store, clock }: Dependencies): Promise<void> {
  await store.query((db) => db.delete(replies).where(lt(replies.createdAt, new Date(clock().getTime() - 7 * DAY_MS))));
}
