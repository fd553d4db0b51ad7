import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';
import {
  basicAuth,
  errorMessage,
  type HttpResponse,
  Outage,
  Refusal,
  SECOND,
  sendRequest,
  untilAborted,
  withTimeout,
} from '@dod/runtime';
import { credentialsUnusable } from '../messages.ts';
import { type ClusterAddress, loadKubeconfig } from './kubeconfig.ts';

export interface ApiCallOptions {
  query?: Record<string, string | number | boolean | undefined>;
  signal?: AbortSignal | undefined;
  /** Default: 10 s. */
  timeoutMs?: number;
  /** The Accept header, to ask for metadata only. */
  accept?: string;
}

export interface ApiCall extends ApiCallOptions {
  method: string;
  path: string;
  body?: unknown;
  /** Default: application/json. */
  contentType?: string;
}

export interface Transport {
  send(call: ApiCall): Promise<HttpResponse>;
  namespace(): Promise<string>;
}

interface Credentials {
  agent: Agent;
  headers: Record<string, string | undefined>;
}

const TIMEOUT_MS = 10 * SECOND;
/** A page of 500 large objects. */
const MAX_BYTES = 256 * 2 ** 20;
const MAX_SOCKETS = 16;
const IDLE_SOCKET_MS = 30 * SECOND;

/** Authenticated HTTP to one API server, over kept-alive connections. */
export function createTransport(address: ClusterAddress): Transport {
  let loaded: ReturnType<typeof loadKubeconfig> | undefined;
  let authenticating: Promise<Credentials> | undefined;
  let pool: { certificate: string; agent: Agent } | undefined;

  function load(): ReturnType<typeof loadKubeconfig> {
    loaded ??= loadKubeconfig(address).catch((error: unknown) => {
      loaded = undefined;
      throw error;
    });
    return loaded;
  }

  async function authenticate(): Promise<Credentials> {
    const { config } = await load();
    const options: RequestOptions = { timeout: IDLE_SOCKET_MS };
    await config.applyToHTTPSOptions(options).catch((error: unknown) => {
      throw new Refusal('unauthenticated', credentialsUnusable(errorMessage(error).trim()));
    });
    // The library makes a new agent each time. One is kept until the client certificate is rotated.
    const certificate = String(options.cert);
    if (pool?.certificate !== certificate) {
      const agent = Object.assign(options.agent as Agent, { keepAlive: true, maxSockets: MAX_SOCKETS });
      pool = { certificate, agent };
    }
    const { username, password = '' } = config.getCurrentUser() ?? {};
    const headers = { authorization: username && basicAuth(username, password), ...(options.headers as object) };
    return { agent: pool.agent, headers };
  }

  async function send(call: ApiCall): Promise<HttpResponse> {
    const { method, path, query, body, contentType, accept = 'application/json, */*', timeoutMs = TIMEOUT_MS } = call;
    const { server } = await load();
    const signal = withTimeout(call.signal, timeoutMs);
    try {
      signal.throwIfAborted();
      // Parallel calls share one run of a credential plugin.
      authenticating ??= authenticate().finally(() => {
        authenticating = undefined;
      });
      const { agent, headers } = await untilAborted(authenticating, signal);
      return await sendRequest({
        url: server + path,
        method,
        query,
        json: body,
        headers: { ...headers, accept, 'accept-encoding': 'identity', 'content-type': body ? contentType : undefined },
        agent,
        signal,
        timeoutMs: Infinity,
        maxBytes: MAX_BYTES,
      });
    } catch (error) {
      call.signal?.throwIfAborted();
      if (error instanceof Refusal) throw error;
      const why = signal.aborted ? `no answer within ${timeoutMs / SECOND} s` : errorMessage(error);
      throw new Outage(`The Kubernetes API at ${new URL(server).origin} is unreachable: ${why}`, { cause: error });
    }
  }

  return { send, namespace: async () => (await load()).namespace };
}
