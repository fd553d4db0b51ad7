import type { PeerConfig } from '@dod/config';
import { limitBody, messageOf, SECOND, timeLimit } from '@dod/runtime';
import type * as z from 'zod';

const MOST_BYTES = 4 * 1024 * 1024;
const LONGEST_REASON = 300;

interface PeerCall {
  body?: object;
  signal?: AbortSignal;
  /** Applied to every string in the answer. */
  clean?(this: void, text: string): string;
}

/** Calls another dod-agent's API. An error's message says why there is no answer, and holds no address or token. */
export async function callPeer<T>(
  { url, token, timeout }: PeerConfig,
  path: string,
  shape: z.ZodType<T>,
  { body, signal, clean = (text) => text }: PeerCall = {},
): Promise<T> {
  const deadline = timeLimit(timeout);
  let status: number | undefined;
  let answer: unknown;
  try {
    const response = await fetch(`${url.replace(/\/+$/, '').replace(/\/api\/v1$/, '')}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json', Accept: 'application/json' },
      body: body && JSON.stringify(body),
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    status = response.status;
    answer = JSON.parse(await limitBody(response, MOST_BYTES).text(), (_key, value: unknown) =>
      typeof value === 'string' ? clean(value) : value,
    );
  } catch (error) {
    if (deadline.aborted) throw new Error(`no answer within ${timeout / SECOND} s`);
    const { code = 'no connection' } = Object((error as Error).cause) as { code?: string };
    if (status === undefined) throw new Error(`its dod-agent cannot be reached (${code})`);
    if (!(error instanceof SyntaxError)) throw new Error(messageOf(error));
  }
  const parsed = shape.safeParse(answer);
  if (status === 200 && parsed.success) return parsed.data;
  const { error } = Object(answer) as { error?: unknown };
  const reason = typeof error === 'string' ? error.slice(0, LONGEST_REASON) : "not as dod-agent's API does";
  throw new Error(`it answered ${status}: ${reason.toWellFormed().replace(/\.$/, '')}`);
}
