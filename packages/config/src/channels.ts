// The channels that are not chat bots: webhooks, PagerDuty and e-mail.
import * as z from 'zod';
import { baseUrl, fallbackFlag } from './chats.ts';
import { caseInsensitiveEnum, emailSchema, httpUrl, nonEmpty } from './value-schemas.ts';

const teams = z.array(nonEmpty).optional().describe('Default: every incident');

/** The keys that choose which notifications a channel receives. */
const audience = {
  teams,
  kinds: z.array(caseInsensitiveEnum(['page', 'card', 'digest'])).prefault(['page', 'card', 'digest']),
  fallback: fallbackFlag,
};

export const webhookConfig = z.strictObject({
  name: nonEmpty.default('webhook'),
  url: httpUrl,
  format: caseInsensitiveEnum(['teams', 'lark', 'dingtalk', 'wecom'], { feishu: 'lark' })
    .optional()
    .describe("The chat that the url belongs to. Default: dod-agent's own JSON"),
  secret: nonEmpty
    .optional()
    .describe('The key of the HMAC-SHA256 signature. For lark and dingtalk, the secret that the group bot shows'),
  headers: z
    .record(z.string(), z.string().regex(/^[ -~]*$/, 'expected one line of printable ASCII'))
    .default({})
    .describe('Further request headers, such as Authorization'),
  body: z
    .union([nonEmpty, z.record(z.string(), z.unknown())], 'expected a text, or a map of keys and values')
    .optional()
    .describe("A Mustache template over the fields of dod-agent's own JSON: a text, or a map that is sent as JSON"),
  ...audience,
});

export const seatalkWebhookConfig = z.strictObject({
  name: nonEmpty.default('seatalk-webhook'),
  url: httpUrl,
  ...audience,
});

export const pagerdutyConfig = z.strictObject({
  name: nonEmpty.default('pagerduty'),
  routing_key: nonEmpty.describe("The integration key of the service's Events API v2 integration"),
  base_url: baseUrl.prefault('https://events.pagerduty.com'),
  signing_secret: nonEmpty.optional().describe('The secret of the V3 webhook subscription to /webhook/pagerduty'),
  api_key: nonEmpty
    .optional()
    .describe("A read-only REST API key, to look up a person's email and the alerts of a PagerDuty incident"),
  api_url: baseUrl.prefault('https://api.pagerduty.com'),
  teams,
  fallback: fallbackFlag,
});

export const emailConfig = z.strictObject({
  name: nonEmpty.default('email'),
  host: z.string().regex(/^(?:[\w.-]+|[\da-f]*:[\da-f]*:[\da-f:]*)$/i, 'expected a host name, with no scheme or port'),
  port: z.int().min(1).max(65535).default(587),
  tls: caseInsensitiveEnum(['starttls', 'implicit', 'none'])
    .optional()
    .describe('Default: implicit on port 465, none for this machine, and otherwise starttls, which is then required'),
  username: nonEmpty.optional(),
  password: nonEmpty.optional(),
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
