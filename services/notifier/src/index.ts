import { notificationOwed, pulseRecorded } from '@dod/events';
import { HOUR, SECOND, type Service } from '@dod/runtime';
import { createDuty } from '@dod/teams';
import { channelsOf } from './channels/index.ts';
import { startChats } from './chat/index.ts';
import { SWEEP_MS, startCouriers } from './courier.ts';
import type { Dependencies } from './dependencies.ts';
import { fallBack } from './fall-back.ts';
import { gatherDigests } from './gather.ts';
import { beat } from './heartbeat.ts';
import { route } from './route.ts';
import { startTickets } from './tickets/index.ts';
import { forgetReplies, takeStock } from './upkeep.ts';

export { callJira } from './tickets/jira.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, log, clock, lifetime } = dependencies;
  const channels = channelsOf(config, clock);
  const context = { ...dependencies, duty: createDuty(config, clock, log) };

  const chats = startChats(context);
  const routes = [...channels, ...chats.routes];
  if (routes.length === 0)
    log.warn('no channel is configured, so nobody will be paged: add seatalk, slack or webhooks');
  const couriers = [...channels.map((channel) => startCouriers(context, channel)), ...chats.jobs];
  const router = lifetime.every('route notifications', SWEEP_MS, async () => {
    const more = await route(dependencies, routes);
    for (const courier of couriers) courier.wake();
    return more;
  });
  // The rows are what is owed. The message only saves waiting for the sweep.
  bus.subscribe(lifetime, notificationOwed, { batch: async () => router.wake(), size: 1000 });
  lifetime.every('pass pages on', SWEEP_MS, () => fallBack(dependencies, routes));
  lifetime.every('gather digests', SWEEP_MS, () => gatherDigests(dependencies));
  lifetime.every('count deliveries', 5 * SECOND, () => takeStock(dependencies, routes));
  lifetime.every('forget replies', HOUR, () => forgetReplies(dependencies));
  startTickets(dependencies);
  bus.subscribe(lifetime, pulseRecorded, { batch: (pulses) => beat(dependencies, pulses), size: 1000 });
  return {};
}
