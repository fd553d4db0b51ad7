import { messageOf, SECOND, timeLimit } from '@dod/runtime';
import type { Dependencies } from './dependencies.ts';

/** A synthetic alert that took longer shows that pages are late too, or dates from before an outage. */
const SLOWEST = 30 * SECOND;
const TIMEOUT_MS = 5 * SECOND;

/** A beat that fails is not tried again: the next synthetic alert brings the next one. */
export async function beat(
  { config, store, clock, log }: Dependencies,
  pulses: { receivedAt: number }[],
): Promise<void> {
  await store.ping();
  if (!config.heartbeat || pulses.every(({ receivedAt }) => clock().getTime() - receivedAt > SLOWEST)) return;
  try {
    const response = await fetch(config.heartbeat.url, { signal: timeLimit(TIMEOUT_MS) });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`it answered ${response.status}`);
  } catch (error) {
    log.warn({ reason: messageOf(Object(error).cause ?? error) }, 'cannot send the heartbeat');
  }
}
