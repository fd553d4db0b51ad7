// The configured chats, and whom each tells of an incident.
import {
  type ChatClient,
  type ChatRecipient,
  createEmailClient,
  createSeatalkBot,
  createSeatalkWebhookClient,
  createSlackBot,
  GROUP_BOT_CLIENT_FACTORIES,
} from '@dod/channels';
import type { Config, Team } from '@dod/config';
import type { Clock } from '@dod/runtime';
import type { ChatName, Notification } from '@dod/store';
import { matchesSubscription } from '../channels/channel.ts';

export interface ConfiguredChat {
  name: string;
  /** Set for a bot, which has cards, threads and direct messages. */
  bot?: ChatName;
  client: ChatClient;
  fallback: boolean;
  accepts(notification: Notification): boolean;
  /** Where a team's incidents go, the first choice first. */
  listGroups(team: string | null): string[];
}

/** A recipient is an email address, or the id of a group. */
export function parseRecipient(recipient: string): ChatRecipient {
  return recipient.includes('@') ? { email: recipient } : { group: recipient };
}

export function createConfiguredChats(config: Config, clock: Clock, publicUrl: string): ConfiguredChat[] {
  const { seatalk, slack } = config;
  const bot = (
    name: ChatName,
    client: ChatClient,
    key: keyof Team & `${string}channel`,
    rest?: string,
  ): ConfiguredChat => ({
    name,
    bot: name,
    client,
    fallback: false,
    accepts: () => true,
    listGroups: (team) => [config.teams.find((one) => one.name === team)?.[key] ?? [], rest ?? []].flat(),
  });
  const sendOnly = (settings: Omit<Config['seatalk_webhooks'][number], 'url'>, client: ChatClient): ConfiguredChat => ({
    name: settings.name,
    client,
    fallback: settings.fallback,
    accepts: (notification) => matchesSubscription(config, settings, notification),
    listGroups: () => [settings.name],
  });
  const chats = [
    ...config.seatalk_webhooks.map((webhook) => sendOnly(webhook, createSeatalkWebhookClient(webhook.url))),
    ...config.webhooks.flatMap((webhook) =>
      webhook.format
        ? sendOnly(webhook, GROUP_BOT_CLIENT_FACTORIES[webhook.format]({ ...webhook, publicUrl, clock }))
        : [],
    ),
    ...config.email.map((email) => sendOnly(email, createEmailClient(email))),
  ];
  if (seatalk) chats.push(bot('seatalk', createSeatalkBot(seatalk, clock), 'channel', seatalk.default_group));
  if (slack) {
    const client = createSlackBot(slack, config.users);
    chats.push({ ...bot('slack', client, 'slack_channel', slack.default_channel), fallback: slack.fallback });
  }
  return chats;
}
