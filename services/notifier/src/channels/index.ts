import type { Dependencies } from '../dependencies.ts';
import type { NotificationChannel } from './channel.ts';
import { createPagerdutyChannels } from './pagerduty.ts';
import { createWebhookChannels } from './webhook.ts';

const CHANNEL_FACTORIES = [createWebhookChannels, createPagerdutyChannels];

export function createChannels(dependencies: Dependencies): NotificationChannel[] {
  return CHANNEL_FACTORIES.flatMap((create) => create(dependencies));
}
