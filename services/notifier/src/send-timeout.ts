import { SECOND_MS } from '@dod/runtime';

export const SEND_TIMEOUT_MS = 10 * SECOND_MS;
/** At shutdown, a message on its way has this long to arrive. */
const GRACE_MS = 2 * SECOND_MS;
const DONE = new Error('The answer is no longer needed.');

export async function withSendTimeout<T>(send: (signal: AbortSignal) => Promise<T>, stopping: AbortSignal): Promise<T> {
  const controller = new AbortController();
  const giveUpAfter = (ms: number, reason: string): NodeJS.Timeout =>
    setTimeout(() => controller.abort(new Error(reason)), ms).unref();
  const hurry = (): void => void giveUpAfter(GRACE_MS, 'dod-agent stopped before the answer came.');
  const timer = giveUpAfter(SEND_TIMEOUT_MS, `No answer came within ${SEND_TIMEOUT_MS / SECOND_MS} seconds.`);
  if (stopping.aborted) hurry();
  stopping.addEventListener('abort', hurry);
  try {
    return await send(controller.signal);
  } catch (error) {
    throw controller.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', hurry);
    // This also hangs up on an answer whose body never ends.
    controller.abort(DONE);
  }
}
