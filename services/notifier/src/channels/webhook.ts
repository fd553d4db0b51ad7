import { createHmac } from 'node:crypto';
import { neutralizeMarkup } from '@dod/channels';
import { type Config, guessContentType, renderBodyTemplate, type WEBHOOK_TEMPLATE_FIELDS } from '@dod/config';
import { requestStatusOnly, SECOND_MS } from '@dod/runtime';
import { renderIncidentCard } from '../chat/content/incident-card.ts';
import { formatCardAsText, formatOnCallPageText } from '../chat/content/plain-text.ts';
import type { Dependencies } from '../dependencies.ts';
import type { NotificationPayload } from '../notification-payload.ts';
import { matchesSubscription, type NotificationChannel, toSendOutcome } from './channel.ts';

/** The names in `Payload`, at any depth, that `Shape` lacks. */
type UnlistedFields<Payload, Shape> = Shape extends string
  ? never
  : Payload extends readonly (infer Item)[]
    ? UnlistedFields<Item, Shape extends readonly [infer Inner] ? Inner : unknown>
    : Payload extends object
      ? {
          [Key in keyof Payload]-?: Key extends keyof Shape ? UnlistedFields<Payload[Key], Shape[Key]> : Key;
        }[keyof Payload]
      : never;

/** A field that is added to a payload fails to compile here until templates are allowed to name it. */
type TemplateView<_Unlisted extends never = UnlistedFields<NotificationPayload, typeof WEBHOOK_TEMPLATE_FIELDS>> =
  NotificationPayload & { text: string };

/** The whole notification as a chat would show it, for a template's `{{text}}`. */
function formatText(message: NotificationPayload, config: Config): string {
  if (message.kind === 'digest') return `${message.title}\n${message.link}`;
  if (message.kind === 'page') return formatOnCallPageText(message, false, config.language);
  return formatCardAsText(renderIncidentCard(message, config));
}

/** The webhooks that have no `format`. Those that have one are chats. */
export function createWebhookChannels({ config, clock, publicUrl }: Dependencies): NotificationChannel[] {
  const webhooks = config.webhooks.filter(({ format }) => !format);
  return webhooks.map(({ name, url, secret, fallback, headers: own, body: template, ...audience }) => ({
    name,
    fallback,
    showsPlans: template === undefined,
    accepts: (notification) => matchesSubscription(config, audience, notification),
    async send(message, signal) {
      const contentType = new Headers(own).get('content-type') ?? guessContentType(template);
      const view = (): TemplateView => ({ ...message, text: neutralizeMarkup(formatText(message, config), publicUrl) });
      const body = template ? renderBodyTemplate(template, view(), contentType) : JSON.stringify(message);
      const timestamp = Math.floor(clock().getTime() / SECOND_MS);
      const digest = secret && createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex');
      const headers = {
        ...own,
        'content-type': contentType,
        'x-dod-delivery': message.id,
        'x-dod-timestamp': String(timestamp),
        'x-dod-signature': digest && `sha256=${digest}`,
      };
      return toSendOutcome('The webhook', await requestStatusOnly({ url, headers, body, signal }), clock());
    },
  }));
}
