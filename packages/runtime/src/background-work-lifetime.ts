import { setMaxListeners } from 'node:events';

export interface BackgroundJob {
  /** Runs the job now, or once more after the run in progress. */
  wake(): void;
}

/** Owns background work, so that shutting down is one call that waits for all of it. */
export interface Lifetime {
  /** Aborted as soon as `stop` is called. */
  readonly signal: AbortSignal;
  /** Runs `work` now and after each pause, never twice at once. Returning `true` means there is more: no pause. */
  every(name: string, pauseMs: number, work: () => Promise<boolean | void>): BackgroundJob;
  /** Runs `work` in the background. `stop` waits for it, so long work should watch `signal`. */
  spawn(name: string, work: () => Promise<void>): void;
  stop(): Promise<void>;
}

export function createLifetime(onError: (name: string, error: unknown) => void): Lifetime {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const running = new Set<Promise<unknown>>();
  const jobs: BackgroundJob[] = [];

  /** Work that is cut short by `stop` has not failed. */
  async function attempt<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!signal.aborted) onError(name, error);
      return undefined;
    }
  }

  function spawn(name: string, work: () => Promise<void>): void {
    const done: Promise<unknown> = attempt(name, work).finally(() => running.delete(done));
    running.add(done);
  }

  function every(name: string, pauseMs: number, work: () => Promise<boolean | void>): BackgroundJob {
    let woken = false;
    let endPause = (): void => {};
    const job: BackgroundJob = {
      wake() {
        woken = true;
        endPause();
      },
    };
    jobs.push(job);
    spawn(name, async () => {
      while (!signal.aborted) {
        woken = false;
        const more = await attempt(name, work);
        if (more === true || woken) continue;
        await new Promise<void>((resolve) => {
          const timer = setTimeout(resolve, pauseMs);
          endPause = () => {
            clearTimeout(timer);
            resolve();
          };
        });
      }
    });
    return job;
  }

  async function stop(): Promise<void> {
    controller.abort();
    for (const job of jobs) job.wake();
    while (running.size > 0) await Promise.all(running);
  }

  return { signal, every, spawn, stop };
}
