import { type Job, SECOND } from '@dod/runtime';
import type { Channel } from './channels/channel.ts';
import { attemptDelivery } from './deliver.ts';
import { createDeliveryLog } from './delivery-log.ts';
import { claimDeliveries, type QueueName } from './delivery-queue.ts';
import type { NotifierContext } from './dependencies.ts';

export const POLL_INTERVAL_MS = SECOND;
const CONCURRENCY: Record<QueueName, number> = { urgent: 32, normal: 32 };
/** In a storm, cards are claimed in batches, so that they share SQL statements. */
const MIN_FREE_SLOTS: Record<QueueName, number> = { urgent: 1, normal: 16 };

function startWorker(context: NotifierContext, channel: Channel, queue: QueueName, onProgress: () => void): Job {
  const { store, lifetime, clock } = context;
  const deliveryLog = createDeliveryLog(context);
  let sending = 0;
  return lifetime.every(`deliver to ${channel.name}`, POLL_INTERVAL_MS, async () => {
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
export function startDeliveryWorkers(context: NotifierContext, channel: Channel): Job {
  // A delivery by one worker may unblock the other's next one, so both are woken.
  const wake = (): void => {
    for (const worker of workers) worker.wake();
  };
  const workers = (['urgent', 'normal'] as const).map((queue) => startWorker(context, channel, queue, wake));
  return { wake };
}
