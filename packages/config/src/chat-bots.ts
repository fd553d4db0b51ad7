import * as z from 'zod';
import { httpUrlSchema, nonEmptyStringSchema } from './value-schemas.ts';

export const baseUrlSchema = httpUrlSchema.transform((url) => url.replace(/\/$/, ''));

export const fallbackChannelFlagSchema = z
  .boolean()
  .default(false)
  .describe('When true, it gets only the pages that another channel could not deliver');

export const seatalkConfig = z.strictObject({
  app_id: nonEmptyStringSchema,
  app_secret: nonEmptyStringSchema,
  signing_secret: nonEmptyStringSchema.describe('From the Event Callback page of the app. It is not the app secret'),
  default_group: nonEmptyStringSchema.optional().describe('The group id for incidents whose team has no channel'),
  daily_group_messages: z
    .int()
    .min(10)
    .optional()
    .describe("The bot's share of the daily cap that SeaTalk sets for each group"),
  base_url: baseUrlSchema.prefault('https://openapi.seatalk.io'),
});
export type SeatalkConfig = z.infer<typeof seatalkConfig>;

export const slackConfig = z.strictObject({
  bot_token: nonEmptyStringSchema,
  signing_secret: nonEmptyStringSchema.optional().describe('For callbacks to /webhook/slack'),
  app_token: nonEmptyStringSchema
    .optional()
    .describe('An app-level token with connections:write. It turns on Socket Mode, which needs no public address'),
  default_channel: nonEmptyStringSchema
    .optional()
    .describe('The channel id for incidents whose team has no slack_channel'),
  base_url: baseUrlSchema.prefault('https://slack.com/api'),
  fallback: fallbackChannelFlagSchema,
});
export type SlackConfig = z.infer<typeof slackConfig>;
