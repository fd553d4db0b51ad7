import { setTimeout as sleep } from 'node:timers/promises';
import { Outage, parseRetryAfterMs, SECOND_MS } from '@dod/runtime';
import { createKubeHttpTransport, type KubeApiCall, type KubeApiCallOptions } from './http-transport.ts';
import type { KubeconfigSelection } from './kubeconfig.ts';
import { parseListPage } from './parse-list-page.ts';

/** An error response from the API server, with the server's own message. */
export class KubeApiError extends Error {
  override readonly name = 'KubeError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export interface KubeListOptions extends KubeApiCallOptions {
  /** The caller does not read `managedFields`, which are a third of an object, so they may be left empty. */
  skipsManagedFields?: boolean;
}

/**
 * Paths are the API's own, such as `/apis/apps/v1/namespaces/shop/deployments/cart`. A call rejects with a `KubeError`,
 * an `Outage` (unreachable, timed out or overloaded), a `Refusal` (no usable kubeconfig) or its signal's reason.
 * Only a read that is told to wait (429) is retried, so after an `Outage` a write may or may not have happened.
 */
export interface KubeApi {
  get<T>(path: string, options?: KubeApiCallOptions): Promise<T>;
  /** Every item of a collection, read a page at a time. */
  list<T>(path: string, options?: KubeApiCallOptions): Promise<T[]>;
  /** The same, a few items at a time, for a caller that need not hold all of the JSON at once. */
  pages<T>(path: string, options?: KubeListOptions): AsyncIterable<T[]>;
  text(path: string, options?: KubeApiCallOptions): Promise<string>;
  write<T>(call: KubeApiCall & { method: 'POST' | 'PUT' | 'PATCH' | 'DELETE' }): Promise<T>;
  /** The context's namespace, which kubectl uses when none is given. */
  defaultNamespace(): Promise<string>;
  contextName(): Promise<string>;
}

const PAGE_SIZE = 500;
const ATTEMPTS = 4;
const MAX_WAIT_MS = 10 * SECOND_MS;
const OVERLOADED = new Set([429, 502, 503, 504]);

/** A proxy in front of the API server answers with a page of its own, rather than with a Status. */
function parseErrorMessage(body: string, status: number): string {
  try {
    return (JSON.parse(body) as { message?: string }).message ?? `HTTP ${status}`;
  } catch {
    return `HTTP ${status} ${body.slice(0, 200)}`.trim();
  }
}

/**
 * Empties a buffer that has lived long enough to wait for a full garbage collection. Its memory moves to a new object,
 * which the next quick collection frees. A small buffer shares its memory with others, and is left alone.
 */
function releaseBuffer({ buffer, length }: Buffer): void {
  if (length > Buffer.poolSize && length === buffer.byteLength)
    structuredClone(buffer, { transfer: [buffer as ArrayBuffer] });
}

/** Reads and connects nothing until the first call. Idle connections do not keep the process alive. */
export function createKubeApiClient(address: KubeconfigSelection): KubeApi {
  const transport = createKubeHttpTransport(address);

  async function send(call: KubeApiCall, attempt = 1): Promise<Buffer> {
    const response = await transport.send(call);
    const { status, body } = response;
    if (response.ok) return body;
    const waitMs = parseRetryAfterMs(response.headers['retry-after']) ?? Infinity;
    if (status === 429 && call.method === 'GET' && attempt < ATTEMPTS && waitMs <= MAX_WAIT_MS) {
      await sleep(waitMs, undefined, { signal: call.signal });
      return send(call, attempt + 1);
    }
    const message = parseErrorMessage(body.toString(), status);
    if (OVERLOADED.has(status)) throw new Outage(`The Kubernetes API is unavailable: ${message}`);
    throw new KubeApiError(status, message);
  }

  const json = async <T>(call: KubeApiCall): Promise<T> => JSON.parse(String(await send(call))) as T;

  async function* pages<T>(path: string, { skipsManagedFields, ...options }: KubeListOptions = {}): AsyncIterable<T[]> {
    let next: string | undefined;
    do {
      const query = { limit: PAGE_SIZE, ...options.query, continue: next };
      const body = await send({ ...options, method: 'GET', path, query });
      for (const part of parseListPage<T>(body, skipsManagedFields)) {
        yield part.items ?? [];
        next = part.metadata?.continue;
      }
      releaseBuffer(body);
    } while (next);
  }

  async function list<T>(path: string, options?: KubeApiCallOptions): Promise<T[]> {
    const items: T[][] = [];
    for await (const page of pages<T>(path, options)) items.push(page);
    return items.flat();
  }

  return {
    get: (path, options) => json({ ...options, method: 'GET', path }),
    list,
    pages,
    text: async (path, options) => String(await send({ ...options, method: 'GET', path })),
    write: json,
    defaultNamespace: async () => (await transport.currentContext()).namespace,
    contextName: async () => (await transport.currentContext()).name,
  };
}
