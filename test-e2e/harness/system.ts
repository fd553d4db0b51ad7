import { connectBus } from '@dod/bus';
import { createHttpListener, SERVICE_NAMES, type ServiceName, startServices } from '@dod/cli';
import { parseConfig } from '@dod/config';
import { createTestDatabase, startTestNats } from '@dod/servers/testing';
import { migrate, openStore } from '@dod/store';
import { createLogger, createMetrics } from '@dod/telemetry';
import { stringify } from 'yaml';

export interface SystemOptions {
  /** The configuration, as an object or as YAML text. */
  config?: object | string;
  services?: readonly ServiceName[];
  /** The path of a kubeconfig that the test made. */
  kubeconfig?: string;
}

export type System = Awaited<ReturnType<typeof startSystem>>;

const adminToken = 'test-admin-token-0123456789';
const ingestToken = 'test-ingest-token-0123456789';

/** Real time, plus an offset that the test moves. */
function movableClock() {
  let offset = 0;
  return {
    now: () => new Date(Date.now() + offset),
    advance: (ms: number) => void (offset += ms),
    set: (date: Date | string | number) => void (offset = new Date(date).getTime() - Date.now()),
  };
}

/** Calls the API. The token defaults to the one that the path needs; `null` sends none. A string body goes as it is. */
export function createApiClient(url: string) {
  return async (method: string, path: string, body?: unknown, token?: string | null) => {
    const bearer = token === undefined ? (path.startsWith('/webhook/') ? ingestToken : adminToken) : token;
    const response = await fetch(url + path, {
      method,
      headers: {
        ...(bearer && { authorization: `Bearer ${bearer}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
      },
      body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text !== '' && response.headers.get('content-type')?.includes('json');
    return { status: response.status, body: (isJson ? JSON.parse(text) : text) as any };
  };
}

/** Runs services in this process, on a new database and a new NATS. TEST_LOG=1 prints their log. */
export async function startSystem({ config: given = {}, services = SERVICE_NAMES, kubeconfig }: SystemOptions = {}) {
  const config = parseConfig(typeof given === 'string' ? given : stringify(given));
  const [database, nats] = await Promise.all([createTestDatabase(migrate), startTestNats()]);
  const clock = movableClock();
  const logs: Record<string, any>[] = [];
  const log = createLogger('debug', {
    write(line) {
      logs.push(JSON.parse(line));
      if (process.env.TEST_LOG) process.stderr.write(line);
    },
  });
  const cleanUps: (() => Promise<unknown>)[] = [database.remove, nats.remove];

  /** Starts another replica of the services, with its own port, connections and metrics. */
  async function addCopy(names: readonly ServiceName[] = services) {
    const metrics = createMetrics({ process: false });
    const listener = await createHttpListener({ host: '127.0.0.1', port: 0, log, metrics });
    let running: Awaited<ReturnType<typeof startServices>> | undefined;
    const copy = {
      url: listener.url,
      api: createApiClient(listener.url),
      metrics,
      stop: async () => {
        await running?.stop();
        running = undefined;
      },
      /** Applies a configuration as a change of the file would. */
      reconfigure: (next = config) => running!.reconfigure({ config: next, publicUrl: listener.url }),
      start: async (these = names) => {
        await copy.stop();
        running = await startServices({
          names: these,
          listener,
          natsUrl: nats.url,
          databaseUrl: database.url,
          redactionKey: 'test-redaction-key',
          publicUrl: config.external_url?.replace(/\/+$/, '') ?? listener.url,
          clock: clock.now,
          config,
          log,
          metrics,
          kubeconfig,
          adminToken,
          ingestToken,
        });
      },
    };
    cleanUps.push(() => listener.close(), copy.stop);
    await copy.start();
    return copy;
  }

  async function stop() {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  }

  try {
    // The test's own connections, which outlive a restart of the services.
    const metrics = createMetrics({ process: false });
    const bus = await connectBus({ url: nats.url, log, metrics });
    const store = openStore({ url: database.url, config, bus, clock: clock.now, log, metrics });
    cleanUps.push(
      () => bus.close(),
      () => store.close(),
    );
    const first = await addCopy();
    return {
      url: first.url,
      api: first.api,
      metrics: first.metrics,
      stopServices: first.stop,
      startServices: first.start,
      reconfigure: first.reconfigure,
      databaseUrl: database.url,
      /** `nats.stop()` and `nats.start()` make an outage. */
      nats,
      store,
      bus,
      config,
      logs,
      clock,
      adminToken,
      ingestToken,
      addCopy,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
