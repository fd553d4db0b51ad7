import type { StartedService } from '@dod/runtime';
import { createChatWebhookEndpoints } from './chat-callbacks.ts';
import type { Dependencies } from './dependencies.ts';
import { sendHeartbeatAlert } from './heartbeat-alert.ts';
import { createAlertIngester } from './ingest-alerts.ts';
import { createPagerdutyEndpoint } from './pagerduty-callbacks.ts';
import { startSlackSocket } from './slack-socket.ts';
import { createAlertWebhookEndpoints, createWebhookHandler } from './webhooks.ts';

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { config, lifetime } = dependencies;
  const ingest = createAlertIngester(dependencies);
  if (config.heartbeat) lifetime.every('heartbeat', config.heartbeat.interval, () => sendHeartbeatAlert(ingest));
  startSlackSocket(dependencies);
  return {
    http: createWebhookHandler(dependencies, [
      ...createAlertWebhookEndpoints(dependencies, ingest),
      ...createChatWebhookEndpoints(dependencies),
      createPagerdutyEndpoint(dependencies),
    ]),
  };
}
