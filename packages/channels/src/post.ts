import { messageOf, SECOND } from '@dod/runtime';
import type * as z from 'zod';
import { ChatError } from './chat.ts';

export interface Post {
  url: string;
  token?: string;
  body: object;
  signal: AbortSignal;
}

/** Posts JSON to the chat called `name`, and returns its answer. No error holds the address, which may be a secret. */
export async function post<T>(name: string, answer: z.ZodType<T>, { url, token, body, signal }: Post): Promise<T> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json; charset=utf-8', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    redirect: 'error',
    signal,
  }).catch((error: Error) => {
    const reason = messageOf(error.cause ?? error).replaceAll(url, 'its address');
    throw new ChatError('away', `${name} cannot be reached: ${reason}`);
  });
  const parsed = answer.safeParse(await response.json().catch(() => undefined));
  if (response.ok && parsed.success) return parsed.data;
  const wait = Number(response.headers.get('retry-after')) * SECOND || undefined;
  const what = response.ok ? 'something that is not from its API' : `HTTP ${response.status}`;
  throw new ChatError(response.status === 400 ? 'refused' : 'away', `${name} answered ${what}.`, wait);
}
