import { type BackgroundJob, SECOND_MS } from '@dod/runtime';
import { attemptDelivery } from './attempt-delivery.ts';
import { createBatchedDeliveryStore } from './batched-delivery-store.ts';
import type { NotificationChannel } from './channels/channel.ts';
import { claimDeliveries, type DeliveryQueueName } from './delivery-queue.ts';
import type { NotifierContext } from './dependencies.ts';

export const DELIVERY_POLL_INTERVAL_MS = SECOND_MS;
const CONCURRENCY: Record<DeliveryQueueName, number> = { urgent: 32, normal: 32 };
/** In a storm, cards are claimed in batches, so that they share SQL statements. */
const MIN_FREE_SLOTS: Record<DeliveryQueueName, number> = { urgent: 1, normal: 16 };

function startWorker(
  context: NotifierContext,
  channel: NotificationChannel,
  queue: DeliveryQueueName,
  onProgress: () => void,
): BackgroundJob {
  const { store, lifetime, clock } = context;
  const deliveryLog = createBatchedDeliveryStore(context);
  let sending = 0;
  return lifetime.every(`deliver to ${channel.name}`, DELIVERY_POLL_INTERVAL_MS, async () => {
    const room = CONCURRENCY[queue] - sending;
    if (room < MIN_FREE_SLOTS[queue]) return;
    for (const delivery of await store.query((db) => claimDeliveries(db, channel.name, queue, room, clock()))) {
      sending++;
      lifetime.spawn(`deliver to ${channel.name}`, async () => {
        const { status } = await attemptDelivery(context, channel, delivery, deliveryLog).finally(() => sending--);
        // A retry that fails again leaves the next to the sweep, so a channel that is down is not hammered.
        if (status === 'delivered' || delivery.attempts === 1) onProgress();
      });
    }
  });
}

/** Each channel has one worker for pages and one for the rest, so that no backlog or other channel delays a page. */
export function startDeliveryWorkers(context: NotifierContext, channel: NotificationChannel): BackgroundJob {
  // A delivery by one worker may unblock the other's next one, so both are woken.
  const wake = (): void => {
    for (const worker of workers) worker.wake();
  };
  const workers = (['urgent', 'normal'] as const).map((queue) => startWorker(context, channel, queue, wake));
  return { wake };
}
