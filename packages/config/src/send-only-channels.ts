// The channels that are not chat bots: webhooks, PagerDuty and e-mail.
import * as z from 'zod';
import { baseUrlSchema, fallbackChannelFlagSchema } from './chat-bots.ts';
import { caseInsensitiveEnum, emailSchema, httpUrlSchema, nonEmptyStringSchema } from './value-schemas.ts';

const teams = z.array(nonEmptyStringSchema).optional().describe('Default: every incident');

/** The keys that choose which notifications a channel receives. */
const audience = {
  teams,
  kinds: z.array(caseInsensitiveEnum(['page', 'card', 'digest'])).prefault(['page', 'card', 'digest']),
  fallback: fallbackChannelFlagSchema,
};

export const webhookConfig = z.strictObject({
  name: nonEmptyStringSchema.default('webhook'),
  url: httpUrlSchema,
  format: caseInsensitiveEnum(['teams', 'lark', 'dingtalk', 'wecom'], { feishu: 'lark' })
    .optional()
    .describe("The chat that the url belongs to. Default: dod-agent's own JSON"),
  secret: nonEmptyStringSchema
    .optional()
    .describe('The key of the HMAC-SHA256 signature. For lark and dingtalk, the secret that the group bot shows'),
  headers: z
    .record(z.string(), z.string().regex(/^[ -~]*$/, 'expected one line of printable ASCII'))
    .default({})
    .describe('Further request headers, such as Authorization'),
  body: z
    .union([nonEmptyStringSchema, z.record(z.string(), z.unknown())], 'expected a text, or a map of keys and values')
    .optional()
    .describe("A Mustache template over the fields of dod-agent's own JSON: a text, or a map that is sent as JSON"),
  ...audience,
});

export const seatalkWebhookConfig = z.strictObject({
  name: nonEmptyStringSchema.default('seatalk-webhook'),
  url: httpUrlSchema,
  ...audience,
});

export const pagerdutyConfig = z.strictObject({
  name: nonEmptyStringSchema.default('pagerduty'),
  routing_key: nonEmptyStringSchema.describe("The integration key of the service's Events API v2 integration"),
  base_url: baseUrlSchema.prefault('https://events.pagerduty.com'),
  signing_secret: nonEmptyStringSchema
    .optional()
    .describe('The secret of the V3 webhook subscription to /webhook/pagerduty'),
  api_key: nonEmptyStringSchema
    .optional()
    .describe("A read-only REST API key, to look up a person's email and the alerts of a PagerDuty incident"),
  api_url: baseUrlSchema.prefault('https://api.pagerduty.com'),
  teams,
  fallback: fallbackChannelFlagSchema,
});

export const emailConfig = z.strictObject({
  name: nonEmptyStringSchema.default('email'),
  host: z.string().regex(/^(?:[\w.-]+|[\da-f]*:[\da-f]*:[\da-f:]*)$/i, 'expected a host name, with no scheme or port'),
  port: z.int().min(1).max(65535).default(587),
  tls: caseInsensitiveEnum(['starttls', 'implicit', 'none'])
    .optional()
    .describe('Default: implicit on port 465, none for this machine, and otherwise starttls, which is then required'),
  username: nonEmptyStringSchema.optional(),
  password: nonEmptyStringSchema.optional(),
  from: z.email(),
  to: z.array(emailSchema).min(1).describe('A page also goes to whoever is paged'),
  ...audience,
});

type Lists = {
  [K in 'webhooks' | 'seatalk_webhooks' | 'email']: { teams?: string[] | undefined; kinds: string[] }[];
} & { pagerduty: { teams?: string[] | undefined }[] };

/** Every configured channel that is not a chat bot. */
export function listSendOnlyChannels(config: Lists): Lists['webhooks'] {
  const pagers = config.pagerduty.map((one) => ({ ...one, kinds: ['page'] }));
  return [...config.webhooks, ...config.seatalk_webhooks, ...config.email, ...pagers];
}
