import { addressOf, type BackEnd, boundedFetch, headersOf } from '@dod/runtime';
import type * as z from 'zod';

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
