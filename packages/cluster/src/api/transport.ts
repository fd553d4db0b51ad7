import { once, setMaxListeners } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { text } from 'node:stream/consumers';
import { messageOf, Outage, Refusal, SECOND, untilAborted } from '@dod/runtime';
import { type ClusterAddress, loadKubeconfig } from './kubeconfig.ts';

export interface CallOptions {
  query?: Record<string, string | number | boolean | undefined>;
  signal?: AbortSignal | undefined;
  /** Default: 10 s. */
  timeoutMs?: number;
  /** The Accept header, to ask for metadata only. */
  accept?: string;
}

export interface Call extends CallOptions {
  method: string;
  path: string;
  body?: unknown;
  /** Default: application/json. */
  contentType?: string;
}

interface Answer {
  status: number;
  body: string;
  retryAfter: string | undefined;
}

export interface Transport {
  send(call: Call): Promise<Answer>;
  namespace(): Promise<string>;
}

const TIMEOUT_MS = 10 * SECOND;
const MAX_SOCKETS = 16;
const IDLE_SOCKET_MS = 30 * SECOND;

/** Authenticated HTTP to one API server, over kept-alive connections. */
export function createTransport(address: ClusterAddress): Transport {
  let loaded: ReturnType<typeof loadKubeconfig> | undefined;
  let authenticating: Promise<RequestOptions> | undefined;
  let pool: { certificate: string; agent: RequestOptions['agent'] } | undefined;

  function load(): ReturnType<typeof loadKubeconfig> {
    loaded ??= loadKubeconfig(address).catch((error: unknown) => {
      loaded = undefined;
      throw error;
    });
    return loaded;
  }

  async function authenticate(): Promise<RequestOptions> {
    const { config } = await load();
    const options: RequestOptions = { timeout: IDLE_SOCKET_MS };
    await config.applyToHTTPSOptions(options).catch((error: unknown) => {
      throw new Refusal('unauthenticated', `The kubeconfig's credentials cannot be used: ${messageOf(error).trim()}`);
    });
    // The library makes a new agent each time. One is kept until the client certificate is rotated.
    const certificate = String(options.cert);
    if (pool?.certificate !== certificate) {
      const agent = Object.assign(options.agent as http.Agent, { keepAlive: true, maxSockets: MAX_SOCKETS });
      pool = { certificate, agent };
    }
    return { agent: pool.agent, auth: options.auth, headers: options.headers };
  }

  async function send(call: Call): Promise<Answer> {
    const { server } = await load();
    call.signal?.throwIfAborted();
    const url = new URL(server + call.path);
    for (const [key, value] of Object.entries(call.query ?? {})) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }

    const timeoutMs = call.timeoutMs ?? TIMEOUT_MS;
    const controller = new AbortController();
    const { signal } = controller;
    const abort = (): void => controller.abort();
    const timer = setTimeout(abort, timeoutMs);
    // One signal commonly ends many parallel calls.
    if (call.signal) setMaxListeners(0, call.signal);
    call.signal?.addEventListener('abort', abort);
    try {
      // Parallel calls share one run of a credential plugin.
      authenticating ??= authenticate().finally(() => {
        authenticating = undefined;
      });
      const options = await untilAborted(authenticating, signal);
      const request = (url.protocol === 'http:' ? http : https).request(url, {
        ...options,
        method: call.method,
        signal,
      });
      request.setHeader('accept', call.accept ?? 'application/json, */*').setHeader('user-agent', 'dod-agent');
      const body = call.body === undefined ? undefined : Buffer.from(JSON.stringify(call.body));
      if (body) {
        request.setHeader('content-type', call.contentType ?? 'application/json');
        request.setHeader('content-length', body.length);
      }
      const [response] = (await once(request.end(body), 'response')) as [IncomingMessage];
      request.on('error', (error) => response.destroy(error));
      return {
        status: response.statusCode ?? 0,
        body: await text(response),
        retryAfter: response.headers['retry-after'],
      };
    } catch (error) {
      call.signal?.throwIfAborted();
      if (error instanceof Refusal) throw error;
      const why = signal.aborted ? `no answer within ${timeoutMs / SECOND} s` : messageOf(error);
      throw new Outage(`The Kubernetes API at ${url.origin} is unreachable: ${why}`, { cause: error });
    } finally {
      clearTimeout(timer);
      call.signal?.removeEventListener('abort', abort);
    }
  }

  return { send, namespace: async () => (await load()).namespace };
}
