import { type Job, SECOND } from '@dod/runtime';
import type { Channel } from './channels/channel.ts';
import { deliver } from './deliver.ts';
import type { Context } from './dependencies.ts';
import { createLedger } from './ledger.ts';
import { claim, type Queue } from './queue.ts';

export const SWEEP_MS = SECOND;
const AT_ONCE: Record<Queue, number> = { urgent: 32, normal: 32 };
/** In a storm, cards are claimed by the handful, so that they share their statements. */
const LEAST_ROOM: Record<Queue, number> = { urgent: 1, normal: 16 };

function startCourier(context: Context, channel: Channel, queue: Queue, onProgress: () => void): Job {
  const { store, lifetime, clock } = context;
  const ledger = createLedger(context);
  let sending = 0;
  return lifetime.every(`deliver to ${channel.name}`, SWEEP_MS, async () => {
    const room = AT_ONCE[queue] - sending;
    if (room < LEAST_ROOM[queue]) return;
    for (const delivery of await store.query((db) => claim(db, channel.name, queue, room, clock()))) {
      sending++;
      lifetime.spawn(`deliver to ${channel.name}`, async () => {
        const { status } = await deliver(context, channel, delivery, ledger).finally(() => sending--);
        // A retry that fails again leaves the next to the sweep, so a channel that is down is not hammered.
        if (status === 'delivered' || delivery.attempts === 1) onProgress();
      });
    }
  });
}

/** Each channel has a courier for pages and one for the rest, so neither a backlog nor another channel delays a page. */
export function startCouriers(context: Context, channel: Channel): Job {
  // Either one's delivery may be what the other's next was waiting for.
  const wake = (): void => {
    for (const courier of couriers) courier.wake();
  };
  const couriers = (['urgent', 'normal'] as const).map((queue) => startCourier(context, channel, queue, wake));
  return { wake };
}
