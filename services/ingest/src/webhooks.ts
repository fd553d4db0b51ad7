import type { IncomingMessage, ServerResponse } from 'node:http';
import { errorMessage, type HttpMiddleware, Outage, Refusal, text } from '@dod/runtime';
import type { Dependencies } from './dependencies.ts';
import { createBodyReader, parseJson, sendJson } from './http-body.ts';
import type { AlertIngester, IngestResult } from './ingest-alerts.ts';
import type { AlertWebhookSource } from './sources/alert-source.ts';
import { ALERT_SOURCES } from './sources/index.ts';
import { createAuthHeaderCheck } from './token-check.ts';

/** Served at `/webhook/<name>`. */
export interface WebhookEndpoint {
  name: string;
  /** The HTTP status for a request that was accepted. */
  status: number;
  receive(request: IncomingMessage, query: URLSearchParams): Promise<object>;
}

export function createAlertWebhookEndpoints(
  { config, clock, ingestToken, adminToken }: Dependencies,
  ingest: AlertIngester,
): WebhookEndpoint[] {
  const hasToken = createAuthHeaderCheck([ingestToken, adminToken]);
  const withBody = createBodyReader();
  // A signature is checked only after the body is read, so unverified bodies get a memory allowance of their own.
  const withUnverifiedBody = createBodyReader();

  async function receive(
    request: IncomingMessage,
    source: AlertWebhookSource,
    query: URLSearchParams,
  ): Promise<IngestResult> {
    const signature = source.signature?.(config);
    if (signature && request.headers[signature.header.toLowerCase()]) {
      return withUnverifiedBody(request, (bytes) => {
        signature.verify(request.headers, bytes, clock());
        return ingest(source, parseJson(bytes, request.headers['content-type'], source.keepsLongNumbers), query);
      });
    }
    if (!hasToken(request.headers.authorization))
      throw new Refusal(
        'unauthenticated',
        text(
          'Send the ingest token as a bearer token, or as the password of basic auth.',
          '请将 ingest 令牌作为 bearer 令牌或 basic 认证的密码发送。',
        ),
      );
    return withBody(request, (bytes) => {
      const body = parseJson(bytes, request.headers['content-type'], source.keepsLongNumbers);
      if (signature?.isRequired(body))
        throw new Refusal(
          'unauthenticated',
          text(`${signature.header}: expected a signature`, `${signature.header}：缺少签名`),
        );
      return ingest(source, body, query);
    });
  }

  return ALERT_SOURCES.map((source) => ({
    name: source.name,
    status: 202,
    receive: (request, query) => receive(request, source, query),
  }));
}

/** Uses bare node:http, because a framework would cost more than all the rest of an alert's handling. */
export function createWebhookHandler({ log, redact }: Dependencies, endpoints: WebhookEndpoint[]): HttpMiddleware {
  const routes = new Map(endpoints.map((endpoint) => [`/webhook/${endpoint.name}`, endpoint]));

  /** Senders discard the answer, so the reason is logged too. Alertmanager retries only after a 5xx. */
  function refuse(response: ServerResponse, source: WebhookEndpoint, error: unknown): void {
    const message = redact(errorMessage(error));
    const status = error instanceof Refusal ? error.httpStatus : 503;
    if (error instanceof Refusal || error instanceof Outage)
      log.warn({ source: source.name, status, reason: message }, 'refused a webhook');
    else log.error({ source: source.name, err: error }, 'failed to handle a webhook');
    if (status === 401) response.setHeader('www-authenticate', 'Bearer, Basic realm="dod-agent"');
    if (status === 503) response.setHeader('retry-after', '1');
    sendJson(response, status, { error: message, code: error instanceof Refusal ? error.code : 'outage' });
  }

  return (request, response, next) => {
    const url = request.url ?? '';
    const [path = ''] = url.split('?', 1);
    const source = routes.get(path.replace(/\/$/, ''));
    if (!source) return next();
    if (request.method !== 'POST') {
      response.setHeader('allow', 'POST');
      return sendJson(response, 405, { error: 'Send webhooks with POST.', code: 'method_not_allowed' });
    }
    source.receive(request, new URLSearchParams(url.slice(path.length))).then(
      (receipt) => sendJson(response, source.status, receipt),
      (error: unknown) => refuse(response, source, error),
    );
  };
}
