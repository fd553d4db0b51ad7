import type { Config } from '@dod/config';
import type { ChatClient } from '../chat-client.ts';
import { createDingtalkClient } from './dingtalk.ts';
import type { GroupBotSettings } from './group-bot.ts';
import { createLarkClient } from './lark.ts';
import { createTeamsClient } from './teams.ts';
import { createWecomClient } from './wecom.ts';

type WebhookFormat = NonNullable<Config['webhooks'][number]['format']>;

/** The client for each `format` of a webhook. */
export const GROUP_BOT_CLIENTS: Record<WebhookFormat, (settings: GroupBotSettings) => ChatClient> = {
  teams: createTeamsClient,
  lark: createLarkClient,
  dingtalk: createDingtalkClient,
  wecom: createWecomClient,
};
