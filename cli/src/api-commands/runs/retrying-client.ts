import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, Refusal, SECOND_MS } from '@dod/runtime';
import { localizeError, translate } from '../../language.ts';
import { type ApiClient, type ApiCommandOptions, createApiClient } from '../api-client.ts';

const RECONNECT_TIMEOUT_MS = 20 * SECOND_MS;

export interface RetryingClient {
  /** Calls `send` until the server answers, so `send` must be safe to repeat. */
  request<T>(send: (api: ApiClient) => Promise<T>): Promise<T>;
  /** Waits before the next attempt. Throws if the error is a refusal, or if the server has been away for too long. */
  waitToRetry(error: unknown): Promise<void>;
}

/** The client of a command that follows a run. It waits out a restart of the server, which may change its port. */
export function createRetryingClient(options: ApiCommandOptions, runId: string, onLost: () => void): RetryingClient {
  let lostAt: number | undefined;

  async function waitToRetry(error: unknown): Promise<void> {
    if (error instanceof Refusal) throw error;
    if (lostAt === undefined) onLost();
    lostAt ??= Date.now();
    if (Date.now() - lostAt > RECONNECT_TIMEOUT_MS)
      throw new Error(
        translate(
          `${errorMessage(error)}\nThe run is not lost. Take it up with: dod resume ${runId}`,
          `${localizeError(error)}\n本次执行没有丢失。如要续跑：dod resume ${runId}`,
        ),
      );
    await sleep(SECOND_MS);
  }

  return {
    waitToRetry,
    async request(send) {
      for (;;) {
        try {
          const answer = await send(createApiClient(options));
          lostAt = undefined;
          return answer;
        } catch (error) {
          await waitToRetry(error);
        }
      }
    },
  };
}
