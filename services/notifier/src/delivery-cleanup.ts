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
