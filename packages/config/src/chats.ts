import * as z from 'zod';
import { httpUrl, nonEmpty } from './value-schemas.ts';

export const baseUrl = httpUrl.transform((url) => url.replace(/\/$/, ''));

export const fallbackFlag = z
  .boolean()
  .default(false)
  .describe('When true, it gets only the pages that another channel could not deliver');

export const seatalkConfig = z.strictObject({
  app_id: nonEmpty,
  app_secret: nonEmpty,
  signing_secret: nonEmpty.describe('From the Event Callback page of the app. It is not the app secret'),
  default_group: nonEmpty.optional().describe('The group id for incidents whose team has no channel'),
  daily_group_messages: z
    .int()
    .min(10)
    .optional()
    .describe("The bot's share of the daily cap that SeaTalk sets for each group"),
  base_url: baseUrl.prefault('https://openapi.seatalk.io'),
});
export type SeatalkConfig = z.infer<typeof seatalkConfig>;

export const slackConfig = z.strictObject({
  bot_token: nonEmpty,
  signing_secret: nonEmpty.optional().describe('For callbacks to /webhook/slack'),
  app_token: nonEmpty
    .optional()
    .describe('An app-level token with connections:write. It turns on Socket Mode, which needs no public address'),
  default_channel: nonEmpty.optional().describe('The channel id for incidents whose team has no slack_channel'),
  base_url: baseUrl.prefault('https://slack.com/api'),
  fallback: fallbackFlag,
});
export type SlackConfig = z.infer<typeof slackConfig>;
