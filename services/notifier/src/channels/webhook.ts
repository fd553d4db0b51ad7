import { createHmac } from 'node:crypto';
import http, { type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import type { Config } from '@dod/config';
import { type Clock, SECOND } from '@dod/runtime';
import { type Channel, hears, type Outcome } from './channel.ts';

/** Request Timeout, Too Early and Too Many Requests. */
const PASSING_STATUSES = [408, 425, 429];

/**
 * Resolves with the head of the answer, a turn later: by then a short answer has ended, and its connection is kept for
 * the next message. It follows no redirect, and sends a user and password in the URL as basic auth.
 */
function post(url: URL, options: RequestOptions, body: string): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .request(url, { ...options, method: 'POST' }, (response) => setImmediate(resolve, response.resume()))
      .on('error', reject)
      .end(body);
  });
}

function outcomeOf({ statusCode = 0, headers }: IncomingMessage, now: Date): Outcome {
  if (statusCode >= 200 && statusCode < 300) return { status: 'delivered' };
  const isRedirect = statusCode >= 300 && statusCode < 400;
  const reason = `The webhook answered ${statusCode}${isRedirect ? ', and redirects are not followed' : ''}.`;
  if (statusCode < 500 && !PASSING_STATUSES.includes(statusCode)) return { status: 'refused', reason };
  const wait = headers['retry-after'] ?? '';
  const retryAfterMs = /^\d+$/.test(wait) ? Number(wait) * SECOND : Date.parse(wait) - now.getTime();
  return { status: 'unavailable', reason, retryAfterMs: retryAfterMs > 0 ? retryAfterMs : undefined };
}

export function webhookChannels(config: Config, clock: Clock): Channel[] {
  return config.webhooks.map(({ name, url, secret, fallback, ...audience }) => ({
    name,
    fallback,
    takes: (news) => hears(config, audience, news),
    async send(message, signal) {
      const body = JSON.stringify(message);
      const timestamp = Math.floor(clock().getTime() / SECOND);
      const headers = {
        'content-type': 'application/json',
        'user-agent': 'dod-agent',
        'x-dod-delivery': message.id,
        'x-dod-timestamp': timestamp,
        'x-dod-signature': `sha256=${createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex')}`,
      };
      return outcomeOf(await post(new URL(url), { headers, signal }, body), clock());
    },
  }));
}
