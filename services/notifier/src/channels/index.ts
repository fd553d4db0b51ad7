import type { Config } from '@dod/config';
import type { Clock } from '@dod/runtime';
import type { Channel } from './channel.ts';
import { createWebhookChannels } from './webhook.ts';

const CHANNEL_FACTORIES = [createWebhookChannels];

export function createChannels(config: Config, clock: Clock): Channel[] {
  return CHANNEL_FACTORIES.flatMap((create) => create(config, clock));
}
