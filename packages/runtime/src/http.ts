// Calls to the servers that a configuration names.
import { messageOf } from './errors.ts';

const MEBIBYTE = 2 ** 20;
export const LARGEST_ANSWER_BYTES = 8 * MEBIBYTE;

/** The same response, with a body that fails once it is too large. */
export function limitBody(response: Response, mostBytes: number): Response {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > mostBytes) throw new Error(`the answer is larger than ${mostBytes / MEBIBYTE} MB`);
      stream.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(limit), response) : response;
}

/** `fetch`, with a limit on the body, and errors that name their cause and not the address. */
export async function boundedFetch(
  url: string | URL,
  init?: RequestInit,
  mostBytes = LARGEST_ANSWER_BYTES,
): Promise<Response> {
  const response = await fetch(url, init).catch((error: Error) => {
    init?.signal?.throwIfAborted();
    throw new Error(error.cause ? messageOf(error.cause) : 'the request could not be made');
  });
  return limitBody(response, mostBytes);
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
