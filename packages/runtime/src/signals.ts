import { addAbortListener } from 'node:events';

/** Stops waiting when the signal aborts, even for work that does not watch it. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/**
 * Aborts with `signal`, or with a TimeoutError after `ms`. Node 20 lets the garbage collector take an
 * `AbortSignal.timeout` that only `AbortSignal.any` holds, and it then never fires.
 */
export function withTimeout(signal: AbortSignal | undefined, ms: number): AbortSignal {
  const timeout = new AbortController();
  setTimeout(
    () => timeout.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError')),
    ms,
  ).unref();
  return signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal;
}
