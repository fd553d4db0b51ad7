// What `dod up` and `dod serve` have in common: a port, a log, and an orderly end.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Config, loadConfig } from '@dod/config';
import { Outage, SECOND, systemClock } from '@dod/runtime';
import { createLogger, createMetrics, type Logger } from '@dod/telemetry';
import { readEnv, readLogLevel } from '../environment.ts';
import { createListener } from '../http-listener.ts';
import type { StartServicesOptions } from '../start-services.ts';
import type { ServerCommandOptions } from './index.ts';

const SHUTDOWN_MS = 25 * SECOND;

type ProcessContext = Pick<
  StartServicesOptions,
  'config' | 'log' | 'metrics' | 'clock' | 'kubeconfig' | 'listener' | 'publicUrl'
>;

export interface Daemon {
  config: Config;
  log: Logger;
  /** Starts listening on the port. */
  listen(): Promise<ProcessContext>;
  /** Steps run last to first, also when starting fails. */
  onStop(step: () => unknown): void;
  /** Retries `work` with backoff for as long as it throws an `Outage`. */
  retryDuringOutage<T>(work: () => Promise<T>, timeoutMs?: number): Promise<T>;
}

function createShutdownSignal(log: Logger): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    // Under npm one Ctrl-C arrives twice, so a second signal must not force an exit.
    process.on(signal, () => {
      if (controller.signal.aborted) return;
      log.info({ signal }, 'stopping');
      controller.abort();
      setTimeout(() => {
        log.error('work was still in hand at the time limit for stopping; it resumes on the next start');
        process.exit(1);
      }, SHUTDOWN_MS).unref();
    });
  }
  return controller.signal;
}

/** Starts, waits for a signal, and stops. */
export async function runDaemon(
  options: ServerCommandOptions,
  start: (daemon: Daemon) => Promise<void>,
): Promise<void> {
  const log = createLogger(readLogLevel());
  const config = await loadConfig(options.config || undefined);
  const signal = createShutdownSignal(log);
  const stopRequested = once(signal, 'abort');
  const steps: (() => unknown)[] = [];

  async function listen(): Promise<ProcessContext> {
    const metrics = createMetrics({ process: true });
    const listener = await createListener({ host: options.host, port: options.port, log, metrics });
    steps.push(() => listener.close());
    const publicUrl = config.external_url?.replace(/\/+$/, '') ?? listener.url;
    return { config, log, metrics, listener, publicUrl, clock: systemClock, kubeconfig: readEnv('KUBECONFIG') };
  }

  async function retryDuringOutage<T>(work: () => Promise<T>, timeoutMs = Infinity): Promise<T> {
    const deadline = performance.now() + timeoutMs;
    for (let delayMs = 250; ; delayMs = Math.min(2 * delayMs, 3 * SECOND)) {
      signal.throwIfAborted();
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof Outage) || performance.now() > deadline) throw error;
        log.warn({ reason: error.message }, 'waiting for a dependency');
        await sleep(delayMs, undefined, { signal });
      }
    }
  }

  try {
    await start({ config, log, listen, retryDuringOutage, onStop: (step) => steps.push(step) });
    await stopRequested;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    for (const step of steps.reverse()) await step();
  }
  log.info('stopped');
  // A name lookup or a credential helper that hangs must not keep the process alive.
  process.exit(0);
}
