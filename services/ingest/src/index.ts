import type { Service } from '@dod/runtime';
import { createAcceptor } from './accept.ts';
import { callbackEndpoints } from './callbacks.ts';
import type { Dependencies } from './dependencies.ts';
import { sendPulse } from './pulse.ts';
import { alertEndpoints, serveWebhooks } from './webhooks.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, lifetime } = dependencies;
  const accept = createAcceptor(dependencies);
  if (config.heartbeat) lifetime.every('heartbeat', config.heartbeat.interval, () => sendPulse(accept));
  return {
    http: serveWebhooks(dependencies, [...alertEndpoints(dependencies, accept), ...callbackEndpoints(dependencies)]),
  };
}
