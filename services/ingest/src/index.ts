import type { Service } from '@dod/runtime';
import { createChatEndpoints } from './chat-callbacks.ts';
import type { Dependencies } from './dependencies.ts';
import { sendHeartbeatAlert } from './heartbeat.ts';
import { createAlertIngester } from './ingest-alerts.ts';
import { createPagerdutyEndpoint } from './pagerduty-callbacks.ts';
import { startSlackSocket } from './slack-socket.ts';
import { createAlertEndpoints, createWebhookHandler } from './webhooks.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, lifetime } = dependencies;
  const ingest = createAlertIngester(dependencies);
  if (config.heartbeat) lifetime.every('heartbeat', config.heartbeat.interval, () => sendHeartbeatAlert(ingest));
  startSlackSocket(dependencies);
  return {
    http: createWebhookHandler(dependencies, [
      ...createAlertEndpoints(dependencies, ingest),
      ...createChatEndpoints(dependencies),
      createPagerdutyEndpoint(dependencies),
    ]),
  };
}
