import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, Outage } from '@dod/runtime';
import type { BusConnection } from './connection.ts';
import { saveDeadLetter } from './dead-letters.ts';

const ATTEMPTS = 3;
const LONGEST_PAUSE_MS = 5000;

/** Repeats `work` through an outage, however long. Any other error, or the signal, ends it. */
export async function retryDuringOutage(
  nats: BusConnection,
  subject: string,
  signal: AbortSignal,
  work: () => Promise<void>,
): Promise<void> {
  for (let pause = 100; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      if (!signal.aborted) nats.log.warn({ subject, reason: errorMessage(error) }, 'waiting out an outage');
      await sleep(pause, undefined, { signal });
    }
  }
}

/**
 * Hands items to their handler. A batch that fails is halved until the item to blame stands alone, and only that item
 * becomes a dead letter. Rejects only when the signal is aborted.
 */
export async function handleOrDeadLetter<T>(
  nats: BusConnection,
  subject: string,
  signal: AbortSignal,
  items: T[],
  handler: (items: T[]) => Promise<void>,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    signal.throwIfAborted();
    try {
      return await retryDuringOutage(nats, subject, signal, () => handler(items));
    } catch (error) {
      signal.throwIfAborted();
      if (items.length > 1) break;
      if (attempt === ATTEMPTS)
        return retryDuringOutage(nats, subject, signal, () => saveDeadLetter(nats, subject, items[0], error));
    }
  }
  const half = Math.ceil(items.length / 2);
  await handleOrDeadLetter(nats, subject, signal, items.slice(0, half), handler);
  await handleOrDeadLetter(nats, subject, signal, items.slice(half), handler);
}
