import { addAbortListener } from 'node:events';

/** Stops waiting when the signal aborts, even for work that does not watch it. */
export function raceWithAbort<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/**
 * Aborts with a TimeoutError after `ms`. Node's own timed signal never fires if the garbage collector finds that only
 * `AbortSignal.any` holds it, so the linter forbids it.
 */
export function timeoutSignal(ms: number): AbortSignal {
  const timeout = new AbortController();
  setTimeout(
    () => timeout.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError')),
    ms,
  ).unref();
  return timeout.signal;
}

export function combineSignalWithTimeout(signal: AbortSignal | undefined, ms: number): AbortSignal {
  return signal ? AbortSignal.any([signal, timeoutSignal(ms)]) : timeoutSignal(ms);
}
