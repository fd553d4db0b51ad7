import { setMaxListeners } from 'node:events';
import { notificationOwed } from '@dod/events';
import { SECOND, type Service } from '@dod/runtime';
import { channelsOf } from './channels/index.ts';
import { SWEEP_MS, startCouriers } from './courier.ts';
import type { Dependencies } from './dependencies.ts';
import { gatherDigests, route } from './route.ts';
import { startTickets } from './tickets/index.ts';
import { takeStock } from './upkeep.ts';

export { callJira } from './tickets/jira.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, log, clock, lifetime } = dependencies;
  const channels = channelsOf(config, clock);
  if (channels.length === 0) log.warn('no channel is configured, so nobody will be paged: add one under webhooks');
  // Every message on its way listens for the shutdown.
  setMaxListeners(0, lifetime.signal);

  const couriers = channels.map((channel) => startCouriers(dependencies, channel));
  const router = lifetime.every('route notifications', SWEEP_MS, async () => {
    const more = await route(dependencies, channels);
    for (const courier of couriers) courier.wake();
    return more;
  });
  // The rows are what is owed. The message only saves waiting for the sweep.
  bus.subscribe(lifetime, notificationOwed, { batch: async () => router.wake(), size: 1000 });
  lifetime.every('gather digests', SWEEP_MS, () => gatherDigests(dependencies));
  lifetime.every('count deliveries', 5 * SECOND, () => takeStock(dependencies, channels));
  startTickets(dependencies);
  return {};
}
