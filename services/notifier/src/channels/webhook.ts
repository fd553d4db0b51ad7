import { createHmac } from 'node:crypto';
import type { Config } from '@dod/config';
import { type Clock, type HttpResponse, isPermanentStatus, parseRetryAfter, requestStatus, SECOND } from '@dod/runtime';
import { type Channel, matchesSubscription, type SendOutcome } from './channel.ts';

function toSendOutcome({ ok, status, headers }: Omit<HttpResponse, 'body' | 'json'>, now: Date): SendOutcome {
  if (ok) return { status: 'delivered' };
  const isRedirect = status >= 300 && status < 400;
  const reason = `The webhook answered ${status}${isRedirect ? ', and redirects are not followed' : ''}.`;
  if (isPermanentStatus(status)) return { status: 'refused', reason };
  return { status: 'unavailable', reason, retryAfterMs: parseRetryAfter(headers['retry-after'], now) || undefined };
}

export function createWebhookChannels(config: Config, clock: Clock): Channel[] {
  return config.webhooks.map(({ name, url, secret, fallback, ...audience }) => ({
    name,
    fallback,
    accepts: (notification) => matchesSubscription(config, audience, notification),
    async send(message, signal) {
      const body = JSON.stringify(message);
      const timestamp = Math.floor(clock().getTime() / SECOND);
      const headers = {
        'content-type': 'application/json',
        'x-dod-delivery': message.id,
        'x-dod-timestamp': String(timestamp),
        'x-dod-signature': `sha256=${createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex')}`,
      };
      return toSendOutcome(await requestStatus({ url, headers, body, signal }), clock());
    },
  }));
}
