import { heartbeatRecordedTask, notificationPendingTask } from '@dod/events';
import { HOUR_MS, SECOND_MS, type StartedService } from '@dod/runtime';
import { createOnCallOverrideReader } from '@dod/store';
import { createOnCallLookup } from '@dod/teams';
import { createChannels } from './channels/index.ts';
import { startChatSenders } from './chat/index.ts';
import { failOrphanedAndGaugeDeliveries } from './delivery-cleanup.ts';
import { DELIVERY_POLL_INTERVAL_MS, startDeliveryWorkers } from './delivery-workers.ts';
import type { Dependencies } from './dependencies.ts';
import { gatherDigests } from './gather-digests.ts';
import { rerouteStuckPages } from './reroute-stuck-pages.ts';
import { deleteOldDeliveryRecords } from './retention.ts';
import { routeNotifications } from './route-notifications.ts';
import { sendHeartbeat } from './send-heartbeat.ts';
import { startTicketSync } from './tickets/index.ts';

export { callJira } from './tickets/jira.ts';

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { config, bus, store, log, clock, lifetime } = dependencies;
  const channels = createChannels(dependencies);
  const context = { ...dependencies, duty: createOnCallLookup(config, clock, log, createOnCallOverrideReader(store)) };

  const chats = startChatSenders(context);
  const routes = [...channels, ...chats.routes];
  if (routes.length === 0)
    log.warn('no channel is configured, so nobody will be paged: add seatalk, slack, pagerduty, email or webhooks');
  const workers = [...channels.map((channel) => startDeliveryWorkers(context, channel)), ...chats.jobs];
  const router = lifetime.every('route notifications', DELIVERY_POLL_INTERVAL_MS, async () => {
    const more = await routeNotifications(dependencies, routes);
    for (const worker of workers) worker.wake();
    return more;
  });
  // The table is the source of truth. The bus message only saves waiting for the next poll.
  bus.subscribe(lifetime, notificationPendingTask, { batch: async () => router.wake(), size: 1000 });
  lifetime.every('pass pages on', DELIVERY_POLL_INTERVAL_MS, () => rerouteStuckPages(dependencies, routes));
  lifetime.every('gather digests', DELIVERY_POLL_INTERVAL_MS, () => gatherDigests(dependencies));
  lifetime.every('count deliveries', 5 * SECOND_MS, () => failOrphanedAndGaugeDeliveries(dependencies, routes));
  lifetime.every('retention', HOUR_MS, () => deleteOldDeliveryRecords(dependencies));
  startTicketSync(dependencies);
  bus.subscribe(lifetime, heartbeatRecordedTask, {
    batch: (heartbeats) => sendHeartbeat(dependencies, heartbeats),
    size: 1000,
  });
  return {};
}
