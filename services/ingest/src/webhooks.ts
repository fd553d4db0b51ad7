import type { IncomingMessage, ServerResponse } from 'node:http';
import { type HttpHandler, messageOf, Outage, Refusal } from '@dod/runtime';
import type { Accept, Dependencies, Receipt } from './accept.ts';
import { createBodyReader, parseJson, reply } from './body.ts';
import { createTokenCheck } from './credentials.ts';
import type { AlertSource } from './sources/source.ts';

/** On bare node:http, because a framework would cost more than all the rest of an alert's way. */
export function createWebhooks(
  { config, log, clock, redact, ingestToken, adminToken }: Dependencies,
  routes: Map<string, AlertSource>,
  accept: Accept,
): HttpHandler {
  const hasToken = createTokenCheck([ingestToken, adminToken]);
  const withBody = createBodyReader();
  // A signature can be checked only after the body is read, so strangers get an allowance of their own to use up.
  const withUnprovenBody = createBodyReader();

  async function receive(request: IncomingMessage, source: AlertSource, query: URLSearchParams): Promise<Receipt> {
    const signature = source.signature?.(config);
    if (signature && request.headers[signature.header.toLowerCase()]) {
      return withUnprovenBody(request, (bytes) => {
        signature.verify(request.headers, bytes, clock());
        return accept(source, parseJson(bytes), query);
      });
    }
    if (!hasToken(request.headers.authorization))
      throw new Refusal(
        'unauthenticated',
        'Send the ingest token as a bearer token, or as the password of basic auth.',
      );
    return withBody(request, (bytes) => {
      const body = parseJson(bytes);
      if (signature?.isRequired(body))
        throw new Refusal('unauthenticated', `${signature.header}: expected a signature`);
      return accept(source, body, query);
    });
  }

  /** Senders discard the answer, so the reason is logged too. Alertmanager retries only after a 5xx. */
  function refuse(response: ServerResponse, source: AlertSource, error: unknown): void {
    const message = redact(messageOf(error));
    const status = error instanceof Refusal ? error.httpStatus : 503;
    if (error instanceof Refusal || error instanceof Outage)
      log.warn({ source: source.name, status, reason: message }, 'refused a webhook');
    else log.error({ source: source.name, err: error }, 'failed to handle a webhook');
    if (status === 401) response.setHeader('www-authenticate', 'Bearer, Basic realm="dod-agent"');
    if (status === 503) response.setHeader('retry-after', '1');
    reply(response, status, { error: message, code: error instanceof Refusal ? error.code : 'outage' });
  }

  return (request, response, next) => {
    const url = request.url ?? '';
    const [path = ''] = url.split('?', 1);
    const source = routes.get(path.replace(/\/$/, ''));
    if (!source) return next();
    if (request.method !== 'POST') {
      response.setHeader('allow', 'POST');
      return reply(response, 405, { error: 'Send alerts with POST.', code: 'method_not_allowed' });
    }
    receive(request, source, new URLSearchParams(url.slice(path.length))).then(
      (receipt) => reply(response, 202, receipt),
      (error: unknown) => refuse(response, source, error),
    );
  };
}
