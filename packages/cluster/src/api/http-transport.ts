import {
  combineSignalWithTimeout,
  errorText,
  HttpError,
  type HttpResponse,
  noAnswerMessage,
  Outage,
  Refusal,
  raceWithAbort,
  SECOND_MS,
  sendRequest,
} from '@dod/runtime';
import { kubernetesUnreachableMessage } from '../messages.ts';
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
const CONNECT_TIMEOUT_MS = 4 * SECOND_MS;
/** After the server has let a connection time out, reads fail at once for this long. */
const SILENCE_HOLDS_MS = SECOND_MS;
/** A page of 500 large objects. */
const MAX_BYTES = 256 * 2 ** 20;

/** Authenticated HTTP to one API server, over kept-alive connections. */
export function createKubeHttpTransport(address: KubeconfigSelection): KubeHttpTransport {
  let loaded: { version: string; connection: Promise<Connection> } | undefined;
  let { context } = address;
  let responseCount = 0;
  let silence: { until: number; error: HttpError } | undefined;
  const pendingReads = new Set<AbortController>();

  /** Reads queue for a few connections, and each in turn would wait for the same silent server. Writes are left alone. */
  function failReads(error: HttpError): void {
    silence = { until: performance.now() + SILENCE_HOLDS_MS, error };
    for (const read of pendingReads) read.abort(error);
  }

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
    const controller = new AbortController();
    const deadline = combineSignalWithTimeout(call.signal, timeoutMs);
    const signal = AbortSignal.any([deadline, controller.signal]);
    const responseCountAtStart = responseCount;
    if (method === 'GET') pendingReads.add(controller);
    try {
      if (method === 'GET' && silence && performance.now() < silence.until) controller.abort(silence.error);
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
        connectTimeoutMs: CONNECT_TIMEOUT_MS,
        maxBytes: MAX_BYTES,
      });
      responseCount++;
      if (response.status !== 401 || isRepeat || !credentials.expire()) return response;
    } catch (error) {
      call.signal?.throwIfAborted();
      if (error instanceof Refusal) throw error;
      const isConnectTimeout = !signal.aborted && error instanceof HttpError && error.code === 'ECONNTIMEOUT';
      if (isConnectTimeout && responseCount === responseCountAtStart) failReads(error);
      const why = deadline.aborted ? noAnswerMessage(timeoutMs) : errorText(error);
      throw new Outage(kubernetesUnreachableMessage(new URL(server).origin, why), { cause: error });
    } finally {
      pendingReads.delete(controller);
    }
    return send(call, true);
  }

  async function currentContext(): ReturnType<KubeHttpTransport['currentContext']> {
    const { config, namespace } = await load();
    return { name: config.currentContext, namespace };
  }

  return { send, currentContext };
}
