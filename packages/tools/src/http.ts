import { messageOf } from '@dod/runtime';
import type * as z from 'zod';

const LARGEST_ANSWER_MB = 8;
export const LARGEST_ANSWER_BYTES = LARGEST_ANSWER_MB * 2 ** 20;

/** `fetch`, with a body that fails once it is too large, and errors that name their cause and not the address. */
export async function boundedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((error: Error) => {
    init?.signal?.throwIfAborted();
    throw new Error(error.cause ? messageOf(error.cause) : 'the request could not be made');
  });
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_ANSWER_BYTES) throw new Error(`the answer is larger than ${LARGEST_ANSWER_MB} MB`);
      stream.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(limit), response) : response;
}

export interface BackEnd {
  url: string;
  headers: Record<string, string | undefined>;
}

export const bearer = (token: string | undefined): string | undefined => token && `Bearer ${token}`;

/** The address of a path under a back end's own, without the user and password that it may hold. */
export function addressOf(base: string, path = ''): URL {
  const url = new URL(base);
  return Object.assign(url, {
    username: '',
    password: '',
    pathname: path ? url.pathname.replace(/\/?$/, path) : url.pathname,
  });
}

/** A user and password in the address are sent as basic authentication. */
export function headersOf({ url, headers }: BackEnd): Record<string, string> {
  const { username, password } = new URL(url);
  const login = username && `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64')}`;
  return Object.fromEntries(
    [['authorization', login], ...Object.entries(headers)].flatMap(([name = '', value]) =>
      value ? [[name.toLowerCase(), value]] : [],
    ),
  );
}

interface Call {
  query?: Record<string, string>;
  /** Makes it a POST. */
  json?: object;
  signal: AbortSignal;
}

/** Rejects on any status but 2xx. A redirect is not followed, as it would take the credentials elsewhere. */
export async function request(backEnd: BackEnd, path: string, { query = {}, json, signal }: Call): Promise<Response> {
  const url = addressOf(backEnd.url, path);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  const response = await boundedFetch(url, {
    headers: { ...headersOf(backEnd), ...(json && { 'content-type': 'application/json' }) },
    ...(json && { method: 'POST', body: JSON.stringify(json) }),
    redirect: 'manual',
    signal,
  });
  if (!response.ok) throw new Error(`HTTP ${response.status} ${await response.text()}`.trim());
  return response;
}

export async function answerOf<T>(response: Response, shape: z.ZodType<T>): Promise<T> {
  const text = await response.text();
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    throw new Error('the answer is not that of its API. Check the url');
  }
}
