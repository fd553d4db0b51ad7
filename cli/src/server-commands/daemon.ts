// What `dod up` and `dod serve` have in common: a port, a log, and an orderly end.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Config, defaultConfig, listConfigWarnings, loadConfigText, readConfigFile } from '@dod/config';
import { createLifetime, Outage, SECOND_MS, systemClock } from '@dod/runtime';
import { createLogger, createMetrics, type Logger } from '@dod/telemetry';
import { readEnv, readLogLevel } from '../env-variables.ts';
import { createHttpListener, type HttpListener } from '../http-listener.ts';
import type { RunningServices, StartServicesOptions } from '../start-services.ts';
import { type ConfigWatcher, createConfigWatcher } from './config-watcher.ts';
import type { ServerCommandOptions } from './index.ts';

const SHUTDOWN_MS = 25 * SECOND_MS;

type ProcessContext = Pick<
  StartServicesOptions,
  'config' | 'log' | 'metrics' | 'clock' | 'kubeconfig' | 'listener' | 'publicUrl' | 'isConfigRefused'
>;

export interface Daemon {
  /** The configuration that the process started with. */
  config: Config;
  log: Logger;
  /** Starts listening on the port. */
  listen(): Promise<ProcessContext>;
  /** Applies each change of the configuration file to the services, if `validate` passes it, and stops them at the end. */
  supervise(services: RunningServices, context: ProcessContext, validate?: (config: Config) => Promise<void>): void;
  /** Steps run last to first, also when starting fails. */
  onStop(step: () => unknown): void;
  /** Retries `work` with backoff for as long as it throws an `Outage`. */
  retryDuringOutage<T>(work: () => Promise<T>, timeoutMs?: number): Promise<T>;
}

function getPublicUrl(config: Config, listener: HttpListener): string {
  return config.external_url?.replace(/\/+$/, '') ?? listener.url;
}

function createShutdownSignal(log: Logger): AbortSignal {
  const controller = new AbortController();
  // Windows has no SIGTERM. Its service wrappers send Ctrl-C or Ctrl-Break.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) {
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
  const file = options.config || undefined;
  const text = file === undefined ? '' : await readConfigFile(file);
  const config = file === undefined ? defaultConfig() : loadConfigText(text, file);
  const signal = createShutdownSignal(log);
  const stopRequested = once(signal, 'abort');
  const steps: (() => unknown)[] = [];
  let watcher: ConfigWatcher | undefined;

  async function listen(): Promise<ProcessContext> {
    const metrics = createMetrics({ process: true });
    const listener = await createHttpListener({ host: options.host, port: options.port, log, metrics });
    steps.push(() => listener.close());
    return {
      config,
      log,
      metrics,
      listener,
      publicUrl: getPublicUrl(config, listener),
      clock: systemClock,
      kubeconfig: readEnv('KUBECONFIG'),
      isConfigRefused: () => watcher?.isRefused() ?? false,
    };
  }

  const supervise: Daemon['supervise'] = (services, { listener, metrics }, validate) => {
    steps.push(() => services.stop());
    if (file === undefined) return;
    async function apply(next: Config): Promise<void> {
      await validate?.(next);
      await services.reconfigure({ config: next, publicUrl: getPublicUrl(next, listener) });
      for (const warning of listConfigWarnings(next)) log.warn(warning);
    }
    const created = createConfigWatcher({ file, text, log, apply });
    watcher = created;
    const lifetime = createLifetime((job, error) => log.error({ job, err: error }, 'a background job failed'));
    lifetime.every('watch the configuration', SECOND_MS, async () => {
      await created.check();
      metrics.configRefused.set(Number(created.isRefused()));
    });
    steps.push(() => lifetime.stop());
  };

  async function retryDuringOutage<T>(work: () => Promise<T>, timeoutMs = Infinity): Promise<T> {
    const deadline = performance.now() + timeoutMs;
    for (let delayMs = 250; ; delayMs = Math.min(2 * delayMs, 3 * SECOND_MS)) {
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
    await start({ config, log, listen, supervise, retryDuringOutage, onStop: (step) => steps.push(step) });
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
