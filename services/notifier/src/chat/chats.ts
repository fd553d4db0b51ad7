// The configured chats, and whom each tells of an incident.
import { type Chat, seatalkBot, seatalkSystemAccount, slackBot, type Target } from '@dod/channels';
import type { Config, Team } from '@dod/config';
import type { Clock } from '@dod/runtime';
import type { ChatName, Notification } from '@dod/store';
import { hears } from '../channels/channel.ts';

export interface ConfiguredChat {
  name: string;
  /** Set for a bot, which has cards, threads and direct messages. */
  bot?: ChatName;
  client: Chat;
  fallback: boolean;
  takes(news: Notification): boolean;
  /** Where a team's incidents go, the first choice first. */
  groupsOf(team: string | null): string[];
}

/** A recipient is an email address, or the id of a group. */
export function targetOf(recipient: string): Target {
  return recipient.includes('@') ? { email: recipient } : { group: recipient };
}

export function chatsOf(config: Config, clock: Clock): ConfiguredChat[] {
  const { seatalk, slack } = config;
  const bot = (name: ChatName, client: Chat, key: keyof Team & `${string}channel`, rest?: string): ConfiguredChat => ({
    name,
    bot: name,
    client,
    fallback: false,
    takes: () => true,
    groupsOf: (team) => [config.teams.find((one) => one.name === team)?.[key] ?? [], rest ?? []].flat(),
  });
  const chats = config.seatalk_webhooks.map(
    (webhook): ConfiguredChat => ({
      name: webhook.name,
      client: seatalkSystemAccount(webhook.url),
      fallback: webhook.fallback,
      takes: (news) => hears(config, webhook, news),
      groupsOf: () => [webhook.name],
    }),
  );
  if (seatalk) chats.push(bot('seatalk', seatalkBot(seatalk, clock), 'channel', seatalk.default_group));
  if (slack) {
    const client = slackBot(slack, config.users);
    chats.push({ ...bot('slack', client, 'slack_channel', slack.default_channel), fallback: slack.fallback });
  }
  return chats;
}
