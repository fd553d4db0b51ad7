// What the errors of both SDKs mean, and which are worth another try.
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, isNonRetryableHttpStatus, parseRetryAfterMs } from '@dod/runtime';
import type { ModelFailureKind } from './errors.ts';

const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 400;

export const getHttpStatus = (error: unknown): number | undefined => (Object(error) as { status?: number }).status;

/** Servers use different codes for a prompt that is too long, so the message is checked too. */
export const isContextOverflow = (error: unknown): boolean =>
  getHttpStatus(error) === 413 || /context[ _](?:length|size|window)|prompt is too long/i.test(errorMessage(error));

export function classifyModelFailure(error: unknown): ModelFailureKind {
  const status = getHttpStatus(error);
  if (status === 429) return 'rate_limited';
  if (status === 401 || status === 403) return 'unauthorized';
  if (isContextOverflow(error)) return 'context';
  return status === undefined || !isNonRetryableHttpStatus(status) || status === 409 ? 'unavailable' : 'rejected';
}

/** A connection error gives its reason only in its innermost cause. */
export function getInnermostErrorMessage(error: unknown): string {
  const { cause } = Object(error) as Error;
  return cause ? getInnermostErrorMessage(cause) : errorMessage(error);
}

/** Undefined when another try would not help. */
function retryDelay(error: unknown, attempt: number): number | undefined {
  const { headers, code } = Object(error) as { headers?: Headers; code?: string };
  if (!['unavailable', 'rate_limited'].includes(classifyModelFailure(error))) return undefined;
  if (headers?.get('x-should-retry') === 'false' || code === 'insufficient_quota') return undefined;
  const backOff = FIRST_PAUSE_MS * 2 ** (attempt - 1) * (1 + Math.random() / 2);
  return parseRetryAfterMs(headers?.get('retry-after')) ?? backOff;
}

interface RetryOptions {
  signal: AbortSignal;
  timeoutMs: number;
  mayRepeat(this: void): boolean;
}

/** A server that asks for a longer wait than there is time for is not waited for at all. */
export async function withRetries<T>(options: RetryOptions, send: () => Promise<T>): Promise<T> {
  const { signal, timeoutMs, mayRepeat } = options;
  const deadline = performance.now() + timeoutMs;
  for (let attempt = 1; ; attempt++) {
    try {
      return await send();
    } catch (error) {
      const pause = attempt < ATTEMPTS && mayRepeat() ? retryDelay(error, attempt) : undefined;
      if (pause === undefined || performance.now() + pause >= deadline) throw error;
      await sleep(pause, undefined, { signal });
    }
  }
}
