import type { Config } from '@dod/config';
import type { ChatClient } from '../chat-client.ts';
import { createDingtalkClient } from './dingtalk.ts';
import type { GroupBotSettings } from './group-bot.ts';
import { createLarkClient } from './lark.ts';
import { createMicrosoftTeamsClient } from './microsoft-teams.ts';
import { createWecomClient } from './wecom.ts';

type WebhookFormat = NonNullable<Config['webhooks'][number]['format']>;

/** The client for each `format` of a webhook. */
export const GROUP_BOT_CLIENT_FACTORIES: Record<WebhookFormat, (settings: GroupBotSettings) => ChatClient> = {
  teams: createMicrosoftTeamsClient,
  lark: createLarkClient,
  dingtalk: createDingtalkClient,
  wecom: createWecomClient,
};
