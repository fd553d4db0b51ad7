import type { Config } from '@dod/config';
import type { Clock } from '@dod/runtime';
import type { Channel } from './channel.ts';
import { webhookChannels } from './webhook.ts';

const KINDS_OF_CHANNEL = [webhookChannels];

export function channelsOf(config: Config, clock: Clock): Channel[] {
  return KINDS_OF_CHANNEL.flatMap((create) => create(config, clock));
}
