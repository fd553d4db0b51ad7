import type { ApiErrorBody, CurrentUser } from '#api-types';
import { language } from '../language.ts';
import { commonLabels } from '../messages/common.ts';
import { CURRENT_USER_QUERY_KEY, queryClient, setCurrentUser } from './query-cache.ts';
import { recordClockSkew } from './server-time.ts';

export const API_ROOT = '/api/v1';

/** Bidirectional control characters, with which an alert or a log could disguise a name or a command. */
const BIDI_CONTROLS = /[\u202A-\u202E\u2066-\u2069]/g;

export type QueryParams = Record<string, string | number | string[] | null | undefined>;

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function appendQueryString(path: string, query: QueryParams = {}): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value)]] : [])),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}

/** Throws an `ApiError` that a person can read, unless the answer is a success. */
export async function sendRequest(
  method: string,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Response> {
  const csrfToken = queryClient.getQueryData<CurrentUser | null>(CURRENT_USER_QUERY_KEY)?.csrfToken;
  const response = await fetch(API_ROOT + path, {
    method,
    signal,
    headers: {
      'content-type': 'application/json',
      'dod-language': language,
      ...(csrfToken && { 'x-csrf-token': csrfToken }),
    },
    ...(body !== undefined && { body: JSON.stringify(body) }),
  }).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiError(0, commonLabels.unreachable);
  });
  recordClockSkew(response);
  if (response.ok) return response;
  if (response.status === 401) setCurrentUser(null);
  // A proxy's error page is not JSON.
  const problem = (await response.json().catch(() => ({}))) as Partial<ApiErrorBody>;
  throw new ApiError(response.status, problem.error ?? commonLabels.httpError(response.status));
}

export async function callApi<Result>(...request: Parameters<typeof sendRequest>): Promise<Result> {
  const text = await (await sendRequest(...request)).text();
  return JSON.parse(text.replace(BIDI_CONTROLS, '\uFFFD')) as Result;
}

export interface FormSubmitter {
  (values: object): Promise<unknown>;
  /** Tells it from the same action on something else. */
  target: string;
}

/** Returns a function that posts a form's values, together with the `fixed` fields. */
export function createPostSubmitter(path: string, fixed?: object): FormSubmitter {
  const post = (values: object): Promise<unknown> => callApi('POST', path, { ...values, ...fixed });
  return Object.assign(post, { target: JSON.stringify([path, fixed]) });
}
