import { errorMessage, SECOND_MS, sendRequestOrThrow } from '@dod/runtime';
import type { Dependencies } from './dependencies.ts';

/** A synthetic alert that took longer shows that pages are late too, or dates from before an outage. */
const MAX_HEARTBEAT_AGE = 30 * SECOND_MS;
const TIMEOUT_MS = 5 * SECOND_MS;

/** A failed heartbeat is not retried, because the next heartbeat alert sends another. */
export async function sendHeartbeat(
  { config, store, clock, log }: Dependencies,
  heartbeats: { receivedAt: number }[],
): Promise<void> {
  await store.ping();
  if (!config.heartbeat || heartbeats.every(({ receivedAt }) => clock().getTime() - receivedAt > MAX_HEARTBEAT_AGE))
    return;
  await sendRequestOrThrow({ url: config.heartbeat.url, timeoutMs: TIMEOUT_MS, followRedirects: true }).catch(
    (error: unknown) => log.warn({ reason: errorMessage(error) }, 'cannot send the heartbeat'),
  );
}
