import type { Me, Problem } from '#wire';
import { shell } from '../words/shell.ts';
import { cache, ME, setMe } from './cache.ts';
import { noteServerTime } from './server-time.ts';

export const API = '/api/v1';

/** With these, an alert or a log could make a name or a command read as another. */
const REORDERING = /[\u202A-\u202E\u2066-\u2069]/g;

export type Query = Record<string, string | number | string[] | null | undefined>;

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value)]] : [])),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}

/** Throws an `ApiError` that a person can read, unless the answer is a success. */
export async function send(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const csrfToken = cache.getQueryData<Me | null>(ME)?.csrfToken;
  const response = await fetch(API + path, {
    method,
    signal,
    headers: { 'content-type': 'application/json', ...(csrfToken && { 'x-csrf-token': csrfToken }) },
    ...(body !== undefined && { body: JSON.stringify(body) }),
  }).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiError(0, shell.unreachable);
  });
  noteServerTime(response);
  if (response.ok) return response;
  if (response.status === 401) setMe(null);
  // A proxy's error page is not JSON.
  const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
  throw new ApiError(response.status, problem.error ?? shell.httpError(response.status));
}

export async function call<Result>(...request: Parameters<typeof send>): Promise<Result> {
  const text = await (await send(...request)).text();
  return JSON.parse(text.replace(REORDERING, '\uFFFD')) as Result;
}
