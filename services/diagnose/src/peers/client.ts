import type { PeerAgentConfig } from '@dod/config';
import { HttpError, Outage, sendRequest, text } from '@dod/runtime';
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
  { url, token, timeout }: PeerAgentConfig,
  path: string,
  shape: z.ZodType<T>,
  { body, signal, clean = (words) => words }: PeerCall = {},
): Promise<T> {
  const response = await sendRequest({
    url: url.replace(/\/api\/v1\/*$/, '').replace(/\/*$/, `/api/v1${path}`),
    headers: { accept: 'application/json' },
    token,
    json: body,
    signal,
    timeoutMs: timeout,
    maxBytes: MOST_BYTES,
  }).catch((error: unknown) => {
    const code = error instanceof HttpError ? error.code : undefined;
    if (code === 'ETIMEDOUT' || code === 'ETOOLARGE') throw error;
    throw new Outage(
      text(
        `its dod-agent cannot be reached (${code ?? 'no connection'})`,
        `无法连接它的 dod-agent（${code ?? '没有连接'}）`,
      ),
    );
  });
  const { status } = response;
  const answer: unknown = JSON.parse(JSON.stringify(response.json() ?? null), (_key, value: unknown) =>
    typeof value === 'string' ? clean(value) : value,
  );
  const parsed = shape.safeParse(answer);
  if (status === 200 && parsed.success) return parsed.data;
  const { error } = Object(answer) as { error?: unknown };
  const reason = typeof error === 'string' ? error.slice(0, LONGEST_REASON) : "not as dod-agent's API does";
  throw new Error(`it answered ${status}: ${reason.toWellFormed().replace(/\.$/, '')}`);
}
