import {
  combineSignalWithTimeout,
  errorMessage,
  type HttpResponse,
  Outage,
  Refusal,
  raceWithAbort,
  SECOND_MS,
  sendRequest,
} from '@dod/runtime';
import { createKubeCredentialProvider, type KubeCredentialProvider } from './credentials.ts';
import {
  getKubeconfigFingerprint,
  type KubeconfigSelection,
  type LoadedKubeconfig,
  loadKubeconfig,
} from './kubeconfig.ts';

export interface KubeApiCallOptions {
  query?: Record<string, string | number | boolean | undefined>;
  signal?: AbortSignal | undefined;
  /** Default: 10 s. */
  timeoutMs?: number;
  /** The Accept header, to ask for metadata only. */
  accept?: string;
}

export interface KubeApiCall extends KubeApiCallOptions {
  method: string;
  path: string;
  body?: unknown;
  /** Default: application/json. */
  contentType?: string;
}

export interface KubeHttpTransport {
  send(call: KubeApiCall): Promise<HttpResponse>;
  currentContext(): Promise<{ name: string; namespace: string }>;
}

type Connection = LoadedKubeconfig & { credentials: KubeCredentialProvider };

const TIMEOUT_MS = 10 * SECOND_MS;
/** A page of 500 large objects. */
const MAX_BYTES = 256 * 2 ** 20;

/** Authenticated HTTP to one API server, over kept-alive connections. */
export function createKubeHttpTransport(address: KubeconfigSelection): KubeHttpTransport {
  let loaded: { version: string; connection: Promise<Connection> } | undefined;
  let { context } = address;

  /**
   * Reads the kubeconfig again when it has changed, but keeps to the first context: `kubectl config use-context` must
   * not move a running agent to another cluster.
   */
  function load(): Promise<Connection> {
    const version = getKubeconfigFingerprint(address);
    if (loaded?.version === version) return loaded.connection;
    const connection = loadKubeconfig({ ...address, context }).then(
      (kubeconfig) => {
        context = kubeconfig.config.currentContext;
        return { ...kubeconfig, credentials: createKubeCredentialProvider(kubeconfig) };
      },
      (error: unknown) => {
        loaded = undefined;
        throw error;
      },
    );
    loaded = { version, connection };
    return connection;
  }

  async function send(call: KubeApiCall, isRepeat = false): Promise<HttpResponse> {
    const { method, path, query, body, contentType, accept = 'application/json, */*', timeoutMs = TIMEOUT_MS } = call;
    const { server, credentials } = await load();
    const signal = combineSignalWithTimeout(call.signal, timeoutMs);
    try {
      signal.throwIfAborted();
      const { agent, headers } = await raceWithAbort(credentials.get(), signal);
      const response = await sendRequest({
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
      if (response.status !== 401 || isRepeat || !credentials.expire()) return response;
    } catch (error) {
      call.signal?.throwIfAborted();
      if (error instanceof Refusal) throw error;
      const why = signal.aborted ? `no answer within ${timeoutMs / SECOND_MS} s` : errorMessage(error);
      throw new Outage(`The Kubernetes API at ${new URL(server).origin} is unreachable: ${why}`, { cause: error });
    }
    return send(call, true);
  }

  async function currentContext(): ReturnType<KubeHttpTransport['currentContext']> {
    const { config, namespace } = await load();
    return { name: config.currentContext, namespace };
  }

  return { send, currentContext };
}
