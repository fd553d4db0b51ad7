import { heartbeatRecorded, notificationPending } from '@dod/events';
import { HOUR, SECOND, type Service } from '@dod/runtime';
import { createOverrideReader } from '@dod/store';
import { createOnCallLookup } from '@dod/teams';
import { createChannels } from './channels/index.ts';
import { startChats } from './chat/index.ts';
import { deleteOldReplies, sweepDeliveries } from './cleanup.ts';
import { POLL_INTERVAL_MS, startDeliveryWorkers } from './delivery-workers.ts';
import type { Dependencies } from './dependencies.ts';
import { rerouteStuckPages } from './fallback.ts';
import { gatherDigests } from './gather-digests.ts';
import { sendHeartbeat } from './heartbeat.ts';
import { routeNotifications } from './route-notifications.ts';
import { startTicketSync } from './tickets/index.ts';

export { callJira } from './tickets/jira.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, store, log, clock, lifetime } = dependencies;
  const channels = createChannels(dependencies);
  const context = { ...dependencies, duty: createOnCallLookup(config, clock, log, createOverrideReader(store)) };

  const chats = startChats(context);
  const routes = [...channels, ...chats.routes];
  if (routes.length === 0)
    log.warn('no channel is configured, so nobody will be paged: add seatalk, slack, pagerduty, email or webhooks');
  const workers = [...channels.map((channel) => startDeliveryWorkers(context, channel)), ...chats.jobs];
  const router = lifetime.every('route notifications', POLL_INTERVAL_MS, async () => {
    const more = await routeNotifications(dependencies, routes);
    for (const worker of workers) worker.wake();
    return more;
  });
  // The table is the source of truth. The bus message only saves waiting for the next poll.
  bus.subscribe(lifetime, notificationPending, { batch: async () => router.wake(), size: 1000 });
  lifetime.every('pass pages on', POLL_INTERVAL_MS, () => rerouteStuckPages(dependencies, routes));
  lifetime.every('gather digests', POLL_INTERVAL_MS, () => gatherDigests(dependencies));
  lifetime.every('count deliveries', 5 * SECOND, () => sweepDeliveries(dependencies, routes));
  lifetime.every('forget replies', HOUR, () => deleteOldReplies(dependencies));
  startTicketSync(dependencies);
  bus.subscribe(lifetime, heartbeatRecorded, {
    batch: (heartbeats) => sendHeartbeat(dependencies, heartbeats),
    size: 1000,
  });
  return {};
}
