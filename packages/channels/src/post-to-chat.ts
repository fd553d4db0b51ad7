import { errorMessage, parseRetryAfterMs, sendRequest } from '@dod/runtime';
import type * as z from 'zod';
import { ChatError } from './chat-client.ts';

export interface ChatHttpRequest {
  url: string;
  token?: string;
  body: object;
  signal: AbortSignal;
}

/** Posts JSON to the chat called `name`, and returns its answer. No error holds the address, which may be a secret. */
export async function postToChat<T>(
  name: string,
  answer: z.ZodType<T>,
  { url, token, body, signal }: ChatHttpRequest,
): Promise<T> {
  const headers = { 'content-type': 'application/json; charset=utf-8' };
  const response = await sendRequest({ url, token, headers, json: body, signal }).catch((error: unknown) => {
    throw new ChatError('away', `${name} cannot be reached: ${errorMessage(error)}`);
  });
  const parsed = answer.safeParse(response.json());
  if (response.ok && parsed.success) return parsed.data;
  const wait = parseRetryAfterMs(response.headers['retry-after']) || undefined;
  const what = response.ok ? 'something that is not from its API' : `HTTP ${response.status}`;
  throw new ChatError([400, 413].includes(response.status) ? 'refused' : 'away', `${name} answered ${what}.`, wait);
}
