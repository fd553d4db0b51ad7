import { isDeepStrictEqual } from 'node:util';
import { connectBus } from '@dod/bus';
import type { start as startConsole } from '@dod/console';
import type { start as startDiagnose } from '@dod/diagnose';
import type { start as startExecutor } from '@dod/executor';
import { createModels } from '@dod/models';
import { createRedactor, createSecretCipher } from '@dod/observations';
import { createLifetime, errorMessage, type Lifetime, Outage, type StartedService } from '@dod/runtime';
import { createModelUsageRecorder, openStore, type Store } from '@dod/store';
import { type Logger, startTracing } from '@dod/telemetry';
import { readMaxPostgresConnections } from './env-variables.ts';
import type { HttpListener, ServedRoutes } from './http-listener.ts';
import { SERVICE_NAMES, type ServiceName } from './service-names.ts';

/** Between them, these three services take everything that any service does. */
type AllDependencies = Parameters<typeof startConsole>[0] &
  Parameters<typeof startDiagnose>[0] &
  Parameters<typeof startExecutor>[0];
/** The dependencies that the caller provides. `startServices` creates the rest. */
type ProcessContext = Omit<
  AllDependencies,
  'bus' | 'store' | 'lifetime' | 'processLifetime' | 'redact' | 'vault' | 'models'
>;

const SERVICES: Record<
  ServiceName,
  () => Promise<{ start(this: void, dependencies: AllDependencies): Promise<StartedService> }>
> = {
  ingest: () => import('@dod/ingest'),
  correlate: () => import('@dod/correlate'),
  diagnose: () => import('@dod/diagnose'),
  'safety-audit': () => import('@dod/safety-audit'),
  executor: () => import('@dod/executor'),
  notifier: () => import('@dod/notifier'),
  conversation: () => import('@dod/conversation'),
  learning: () => import('@dod/learning'),
  console: () => import('@dod/console'),
};

/** Loads every service's code ahead of `startServices`, which reports whatever fails. */
export function preloadServices(): void {
  void Promise.allSettled(Object.values(SERVICES).map((load) => load()));
}

export interface StartServicesOptions extends ProcessContext {
  names: readonly ServiceName[];
  listener: HttpListener;
  natsUrl: string;
  /** Undefined when only ingest runs, since it has no database. */
  databaseUrl: string | undefined;
  redactionKey: string;
  /** Readiness checks besides those of Postgres and NATS. */
  checks?: ServedRoutes['checks'];
}

export type ServicesConfiguration = Pick<ProcessContext, 'config' | 'publicUrl'>;

export interface RunningServices {
  /**
   * Starts a second copy of each service on the same connections, and then stops the first, so that there is no moment
   * without one. If a service cannot start, it rejects and the first copies go on.
   */
  reconfigure(next: ServicesConfiguration): Promise<void>;
  /** Rejects new requests, lets work in progress finish, and closes the connections. */
  stop(): Promise<void>;
}

function createLoggedLifetime(log: Logger): Lifetime {
  return createLifetime((job, error) => {
    if (error instanceof Outage) log.warn({ job, reason: errorMessage(error) }, 'waiting out an outage');
    else log.error({ job, err: error }, 'a background job failed');
  });
}

async function stopAll(lifetimes: Lifetime[]): Promise<void> {
  await Promise.all(lifetimes.map((lifetime) => lifetime.stop()));
}

/** Connects to NATS and Postgres, starts the named services, and puts them behind the listener. */
export async function startServices(options: StartServicesOptions): Promise<RunningServices> {
  const { names, listener, natsUrl, databaseUrl, redactionKey, checks, ...context } = options;
  const bus = await connectBus({ ...context, url: natsUrl });
  const maxConnections = readMaxPostgresConnections(names.length);
  const store =
    databaseUrl === undefined ? undefined : openStore({ ...context, url: databaseUrl, maxConnections, bus });
  const redact = createRedactor(redactionKey);
  const vault = createSecretCipher(redactionKey);
  const processLifetime = createLoggedLifetime(context.log);
  let serving: Lifetime[] = [];
  let tracing: { traces: ProcessContext['config']['traces']; stop(this: void): Promise<void> } | undefined;

  async function applyTraces({ traces }: ProcessContext['config']): Promise<void> {
    if (isDeepStrictEqual(traces, tracing?.traces)) return;
    if (tracing) {
      const sendingLastSpans = tracing.stop();
      processLifetime.spawn('stop replaced tracing', () => sendingLastSpans);
    }
    tracing = traces && {
      traces,
      stop: await startTracing({
        traces,
        redact,
        key: redactionKey,
        service: names.length === 1 ? `dod-agent-${names[0]}` : 'dod-agent',
        onError: (reason) => context.log.warn({ reason }, 'traces are being lost'),
      }),
    };
  }

  async function stop(): Promise<void> {
    listener.stopServing();
    await Promise.all([listener.drain(), stopAll([...serving, processLifetime])]);
    // The executor may have claimed one more run as it stopped.
    await processLifetime.stop();
    await store?.close();
    await bus.close();
    await tracing?.stop();
  }

  async function reconfigure({ config, publicUrl }: ServicesConfiguration): Promise<void> {
    const models = createModels({
      ...context,
      config,
      redact,
      usageRecorder: store && createModelUsageRecorder(store),
    });
    const shared = {
      ...context,
      config,
      publicUrl,
      processLifetime,
      redact,
      vault,
      models,
      bus,
      store: store as Store,
    };
    const lifetimes: Lifetime[] = [];
    const services: StartedService[] = [];
    try {
      for (const name of SERVICE_NAMES.filter((one) => names.includes(one))) {
        const log = context.log.child({ service: name });
        const lifetime = createLoggedLifetime(log);
        lifetimes.push(lifetime);
        const { start } = await SERVICES[name]();
        services.push(await start({ ...shared, log, lifetime }));
      }
      // After this round trip, NATS knows of every subscription.
      await bus.ping();
      await applyTraces(config);
    } catch (error) {
      await stopAll(lifetimes);
      throw error;
    }

    store?.setConfig(config);
    listener.serve({
      handlers: services.flatMap(({ http }) => http ?? []),
      checks: { nats: () => bus.ping(), ...(store && { postgres: () => store.ping() }), ...checks },
    });
    const replaced = serving;
    serving = lifetimes;
    processLifetime.spawn('stop replaced services', () => stopAll(replaced));
  }

  try {
    // Work that waited for this process is traced from its first message.
    await applyTraces(context.config);
    await reconfigure(context);
  } catch (error) {
    await stop();
    throw error;
  }
  return { reconfigure, stop };
}
