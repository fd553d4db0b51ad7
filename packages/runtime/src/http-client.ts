// The one HTTP client for outside services.
import { once, setMaxListeners } from 'node:events';
import type { Agent, IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Agent as HttpsAgent } from 'node:https';
import type { Agents, Method } from 'got';
import { SECOND_MS } from './clock.ts';
import { ErrorWithText, errorMessage } from './errors.ts';
import { type Text, text } from './localized-text.ts';
import { getProxyAgent } from './proxy.ts';

const MEBIBYTE = 2 ** 20;
const DEFAULT_TIMEOUT_MS = 30 * SECOND_MS;
export const MAX_RESPONSE_BYTES = 8 * MEBIBYTE;

export interface HttpRequest {
  /** A user and password in it are sent as basic authentication, unless there is a token. */
  url: string | URL;
  /** Appended to the URL's own path. */
  path?: string;
  query?: Record<string, string | number | boolean | undefined>;
  /** Default: POST with a body, and GET without. */
  method?: string;
  headers?: Record<string, string | string[] | undefined>;
  /** Sent as a bearer token. */
  token?: string | undefined;
  json?: unknown;
  body?: string | undefined;
  /** For the whole exchange. Default: 30 s. `Infinity` leaves the limit to `signal`. */
  timeoutMs?: number;
  /** For opening a connection, so that a host that drops packets is given up sooner. The error's code is ECONNTIMEOUT. */
  connectTimeoutMs?: number;
  signal?: AbortSignal | undefined;
  /** The largest body that is read, after decompression. Default: 8 MB. */
  maxBytes?: number;
  /** Off by default, since a redirect would take the request's body and headers elsewhere. */
  followRedirects?: boolean;
  /** For a server that needs its own certificates or connection pool. Default: through the proxy, if one is set. */
  agent?: Agent;
}

export interface HttpResponse {
  status: number;
  ok: boolean;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** The parsed body, or undefined when it is not JSON. */
  json(this: void): unknown;
}

/** A request failed. The message never holds the URL or a header, since either may be a secret. */
export class HttpError extends ErrorWithText {
  override readonly name = 'HttpError';
  /** Undefined when there was no usable response. */
  readonly status: number | undefined;
  /** Such as ECONNREFUSED or ETIMEDOUT. */
  readonly code: string | undefined;
  /** The same request would fail again. Otherwise the server is away or busy. */
  readonly isPermanent: boolean;

  constructor(message: Text | string, { status, code }: { status?: number; code?: string | undefined }) {
    super(message);
    this.status = status;
    this.code = code;
    this.isPermanent = status === undefined ? code === 'ETOOLARGE' : isNonRetryableHttpStatus(status);
  }
}

export const noAnswerMessage = (timeoutMs: number): Text =>
  text(`no answer within ${timeoutMs / SECOND_MS} s`, `${timeoutMs / SECOND_MS} 秒内没有应答`);

/** Server errors pass, and so do Request Timeout, Too Early and Too Many Requests. */
export const isNonRetryableHttpStatus = (status: number): boolean => status < 500 && ![408, 425, 429].includes(status);

/** Reads a Retry-After header, in seconds or as a date, as milliseconds from now. */
export function parseRetryAfterMs(header: unknown, now = new Date()): number | undefined {
  const value = typeof header === 'string' ? header : '';
  const ms = /^[\d.]+$/.test(value) ? Number(value) * SECOND_MS : Date.parse(value) - now.getTime();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

export const buildBasicAuthHeader = (user: string, password: string): string =>
  `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;

/** The address of a request, without the user and password that it may hold. */
export function buildUrl({ url: base, path, query = {} }: HttpRequest): URL {
  const url = Object.assign(new URL(base), { username: '', password: '' });
  if (path) url.pathname = url.pathname.replace(/\/+$/, '') + path;
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
  return url;
}

export function buildHeaders({ url, token, json, headers = {} }: HttpRequest): Record<string, string | string[]> {
  const { username, password } = new URL(url);
  const login = username && buildBasicAuthHeader(decodeURIComponent(username), decodeURIComponent(password));
  const defaults = {
    'user-agent': 'dod-agent',
    authorization: token ? `Bearer ${token}` : login,
    'content-type': json === undefined ? undefined : 'application/json',
  };
  const entries = [...Object.entries(defaults), ...Object.entries(headers)];
  return Object.fromEntries(entries.flatMap(([name, value]) => (value ? [[name.toLowerCase(), value]] : [])));
}

const toAgents = (agent: Agent | undefined): Agents => ({ http: agent, https: agent as HttpsAgent | undefined });

/** The library is loaded once, by the first request. */
let loadingGot: Promise<typeof import('got')> | undefined;

/** Resolves at the head of the response. The caller must read `chunks` to the end, or call `close`. */
async function openResponse(
  request: HttpRequest,
): Promise<{ head: IncomingMessage; chunks: AsyncGenerator<Buffer>; close(this: void): void }> {
  const { signal, timeoutMs = DEFAULT_TIMEOUT_MS, maxBytes = MAX_RESPONSE_BYTES } = request;
  loadingGot ??= import('got');
  const { default: got } = await loadingGot;
  const url = buildUrl(request);
  const agent = request.agent ?? (await getProxyAgent(url));
  signal?.throwIfAborted();
  // One signal commonly ends many parallel requests.
  if (signal) setMaxListeners(0, signal);
  const body = request.json === undefined ? request.body : JSON.stringify(request.json);
  const method = (request.method ?? (body === undefined ? 'GET' : 'POST')) as Method;
  const stream = got.stream(url, {
    method,
    headers: buildHeaders(request),
    body: body ?? (['GET', 'HEAD'].includes(method) ? undefined : ''),
    allowGetBody: body !== undefined,
    signal,
    agent: toAgents(agent),
    timeout: { connect: request.connectTimeoutMs, request: Number.isFinite(timeoutMs) ? timeoutMs : undefined },
    hooks: { beforeRedirect: [async (next) => void (next.agent = toAgents(await getProxyAgent(next.url as URL)))] },
    followRedirect: request.followRedirects ?? false,
    throwHttpErrors: false,
  });
  const close = (): void => void stream.destroy();

  // The library's own errors carry the whole request, so they are not passed on.
  function fail(error: unknown): never {
    close();
    signal?.throwIfAborted();
    const { name, code, event } = error as { name?: string; code?: string; event?: string };
    if (name === 'TimeoutError' && event === 'connect')
      throw new HttpError(text('nothing answers at that address', '该地址没有应答'), { code: 'ECONNTIMEOUT' });
    const reason = name === 'TimeoutError' ? noAnswerMessage(timeoutMs) : errorMessage(error);
    throw new HttpError(reason, { code });
  }

  async function* readChunks(): AsyncGenerator<Buffer> {
    let size = 0;
    try {
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        size += chunk.length;
        if (size > maxBytes)
          throw new HttpError(`the answer is larger than ${maxBytes / MEBIBYTE} MB`, { code: 'ETOOLARGE' });
        yield chunk;
      }
    } catch (error) {
      fail(error);
    } finally {
      // The library listens to the signal until it is closed, even after the body has ended.
      close();
    }
  }

  // An error that comes before the body is read must not be an unhandled one. Reading reports it.
  stream.on('error', () => {});
  const [head] = (await once(stream, 'response').catch(fail)) as [IncomingMessage];
  return { head, chunks: readChunks(), close };
}

/** Sends one request, and resolves with a response of any status. It rejects with an `HttpError`, or the signal's reason. */
export async function sendRequest(request: HttpRequest): Promise<HttpResponse> {
  const { head, chunks } = await openResponse(request);
  const parts: Buffer[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  const body = Buffer.concat(parts);
  const { statusCode: status = 0, headers } = head;
  function json(): unknown {
    try {
      return JSON.parse(new TextDecoder().decode(body));
    } catch {
      return undefined;
    }
  }
  return { status, ok: status >= 200 && status < 300, headers, body, json };
}

/** Like `sendRequest`, but any status other than 2xx is an `HttpError` too. */
export async function sendRequestOrThrow(request: HttpRequest): Promise<HttpResponse> {
  const response = await sendRequest(request);
  if (!response.ok) throw new HttpError(`it answered ${response.status}`, { status: response.status });
  return response;
}

/** For a caller that needs only the status and headers. A body that is slow, large or broken does not fail it. */
export async function requestStatusOnly(
  request: HttpRequest,
): Promise<Pick<HttpResponse, 'status' | 'ok' | 'headers'>> {
  const { head, chunks } = await openResponse(request);
  // A short body is read to its end in the background, which keeps the connection for the next request.
  void (async () => {
    while (!(await chunks.next()).done);
  })().catch(() => {});
  await new Promise(setImmediate);
  const { statusCode: status = 0, headers } = head;
  return { status, ok: status >= 200 && status < 300, headers };
}

/** The same client in the shape of `fetch`, for SDKs. They stream their answers, and set the time limit by their signal. */
export async function sdkFetch(url: string | URL | Request, init?: RequestInit, maxBytes?: number): Promise<Response> {
  const request = new Request(url, init);
  const { head, chunks, close } = await openResponse({
    url: request.url,
    method: request.method,
    headers: Object.fromEntries(request.headers),
    body: request.body ? await request.text() : undefined,
    signal: init?.signal ?? undefined,
    timeoutMs: Infinity,
    maxBytes,
  });
  const { statusCode: status = 0, statusMessage: statusText } = head;
  const headers = Object.entries(head.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const hasBody = ![204, 205, 304].includes(status);
  if (!hasBody) close();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = hasBody ? await chunks.next() : undefined;
      if (next && !next.done) controller.enqueue(next.value);
      else controller.close();
    },
    cancel: close,
  });
  return new Response(hasBody ? body : null, { status, statusText, headers });
}
