import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, type HttpMiddleware } from '@dod/runtime';
import type { Logger, Metrics } from '@dod/telemetry';
import { localizeError, translate } from './language.ts';

const CHECK_MS = 2000;
const DRAIN_MS = 5000;

export interface ServedRoutes {
  handlers: HttpMiddleware[];
  /** The readiness checks. Each rejects while its dependency is unavailable. */
  checks: Record<string, () => Promise<unknown>>;
}

/** A process's one port. It answers the probes from the start, and other requests with 503 unless it is serving. */
export interface HttpListener {
  /** The address at which this machine reaches it. */
  url: string;
  serve(routes: ServedRoutes): void;
  stopServing(): void;
  /** Resolves when the requests in flight have been answered, or the drain timeout has passed. */
  drain(): Promise<void>;
  close(): Promise<void>;
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

async function checkReadiness({ checks }: ServedRoutes): Promise<{ status: string; checks: Record<string, string> }> {
  const timeout = sleep(CHECK_MS, 'unavailable', { ref: false });
  const results = await Promise.all(
    Object.entries(checks).map(async ([name, check]) => {
      const outcome = check().then(
        () => 'ok',
        () => 'unavailable',
      );
      return [name, await Promise.race([outcome, timeout])] as const;
    }),
  );
  const status = results.every(([, result]) => result === 'ok') ? 'ready' : 'unavailable';
  return { status, checks: Object.fromEntries(results) };
}

function describeListenError(error: unknown, host: string, port: number): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE')
    return translate(
      `Port ${port} is already in use. Stop what holds it, or choose another with --port.`,
      `端口 ${port} 已被占用。请停止占用它的程序，或用 --port 另选端口。`,
    );
  return translate(
    `Cannot listen on ${host}, port ${port}: ${errorMessage(error)}. Check --host and --port.`,
    `无法监听 ${host} 的端口 ${port}：${localizeError(error)}。请检查 --host 和 --port。`,
  );
}

export async function createHttpListener(options: {
  host: string;
  port: number;
  log: Logger;
  metrics: Metrics;
}): Promise<HttpListener> {
  const { host, port, log, metrics } = options;
  let routes: ServedRoutes | undefined;
  let idleStatus = 'starting';
  let inFlight = 0;
  const onRequestClosed = (): number => inFlight--;

  const probes = new Map<string, (response: ServerResponse) => Promise<void>>(
    Object.entries({
      '/health': async (response: ServerResponse) => sendJson(response, 200, { status: 'ok' }),
      '/ready': async (response: ServerResponse) => {
        const body = routes ? await checkReadiness(routes) : { status: idleStatus };
        sendJson(response, body.status === 'ready' ? 200 : 503, body);
      },
      '/metrics': async (response: ServerResponse) => {
        metrics.ready.set(routes && (await checkReadiness(routes)).status === 'ready' ? 1 : 0);
        const text = await metrics.registry.metrics();
        response.writeHead(200, { 'content-type': metrics.registry.contentType }).end(text);
      },
    }),
  );

  function fail(response: ServerResponse, error: unknown): void {
    log.error({ err: error }, 'failed to answer a request');
    if (response.headersSent) response.destroy();
    else sendJson(response, 500, { code: 'internal', error: 'The request failed. The log has the cause.' });
  }

  function dispatch(
    handlers: HttpMiddleware[],
    index: number,
    request: IncomingMessage,
    response: ServerResponse,
  ): void {
    const handler = handlers[index];
    if (!handler) return sendJson(response, 404, { code: 'not_found', error: 'Nothing is served at this path.' });
    try {
      handler(request, response, () => dispatch(handlers, index + 1, request, response));
    } catch (error) {
      fail(response, error);
    }
  }

  // Senders keep idle connections for a minute or more, and a request sent just as we close one is lost.
  const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    const reads = request.method === 'GET' || request.method === 'HEAD';
    const probe = reads && probes.get(request.url?.split('?', 1)[0] ?? '');
    if (probe) {
      probe(response).catch((error: unknown) => fail(response, error));
    } else if (routes) {
      inFlight++;
      response.on('close', onRequestClosed);
      dispatch(routes.handlers, 0, request, response);
    } else {
      response.setHeader('retry-after', '1').setHeader('connection', 'close');
      sendJson(response, 503, { code: 'outage', error: `dod-agent is ${idleStatus}. Try again shortly.` });
    }
  });
  await once(server.listen({ host, port, backlog: 4096 }), 'listening').catch((error: unknown) => {
    throw new Error(describeListenError(error, host, port));
  });

  const bound = server.address() as AddressInfo;
  const address = ['0.0.0.0', '::'].includes(bound.address) ? '127.0.0.1' : bound.address;
  return {
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`,
    serve(next) {
      routes = next;
    },
    stopServing() {
      if (routes) idleStatus = 'stopping';
      routes = undefined;
    },
    async drain() {
      const deadline = performance.now() + DRAIN_MS;
      while (inFlight > 0 && performance.now() < deadline) await sleep(10);
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
