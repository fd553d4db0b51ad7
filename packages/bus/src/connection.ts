import { errorMessage, Outage } from '@dod/runtime';
import type { Logger, Metrics } from '@dod/telemetry';
import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamClient,
  type JetStreamManager,
  jetstream,
  jetstreamManager,
  RetentionPolicy,
  type StreamAPI,
} from '@nats-io/jetstream';
import { connect, type NatsConnection, nanos } from '@nats-io/transport-node';

const TIMEOUT_MS = 4000;

/** Subjects are `dod.<stream>.…`. A full stream refuses new messages; it never drops old ones. */
export const JETSTREAM_STREAM_CONFIGS = [
  { name: 'DOD_ALERTS', subjects: ['dod.alerts.>'], retention: RetentionPolicy.Workqueue },
  { name: 'DOD_WORK', subjects: ['dod.work.>'], retention: RetentionPolicy.Workqueue },
  { name: 'DOD_DEAD', subjects: ['dod.dead.>'], retention: RetentionPolicy.Limits },
];
const MAX_MESSAGES = 1_000_000;
const NOT_CLUSTERED = 10_074;

export function getStreamName(subject: string): string {
  return `DOD_${subject.split('.')[1]?.toUpperCase()}`;
}

/** Each NATS user has its own inbox prefix, so that permissions can keep it from reading another's replies. */
export function getInboxPrefix(user: string): string {
  return `_INBOX.${user.replace(/[^\w-]/g, '_')}`;
}

/** The connection to NATS, shared by the parts of the bus. */
export interface BusConnection {
  connection: NatsConnection;
  inboxPrefix: string;
  client: JetStreamClient;
  manager: JetStreamManager;
  log: Logger;
  metrics: Metrics;
  /** Throws an `Outage` while the connection is down, so that callers need not wait for a time-out. */
  assertConnected(): void;
  /** Gives up on a call as soon as the connection is lost, since its answer is lost with it. */
  rejectOnDisconnect<T>(call: Promise<T>): Promise<T>;
  /** Creates whichever streams are missing, and leaves the others as their operator set them. */
  ensureStreams(): Promise<void>;
  /** One call to JetStream's API. A stream that it misses is made again. Any failure is an `Outage`. */
  callStreamApi<T>(call: (streams: StreamAPI) => Promise<T>): Promise<T>;
}

const hasCode = (error: unknown, code: number): boolean => error instanceof JetStreamApiError && error.code === code;

function parseCredentials(url: URL): { user?: string; pass?: string; token?: string } {
  const [user, pass] = [decodeURIComponent(url.username), decodeURIComponent(url.password)];
  if (pass) return { user, pass };
  return user ? { token: user } : {};
}

/** `address` is one or more `nats://user:password@host:port`, with commas between. */
export async function openBusConnection(address: string, log: Logger, metrics: Metrics): Promise<BusConnection> {
  const urls = address.split(',').map((one) => new URL(one.includes('://') ? one.trim() : `nats://${one.trim()}`));
  const servers = urls.map(({ host }) => host);
  const credentials = urls[0] && parseCredentials(urls[0]);
  const inboxPrefix = getInboxPrefix(credentials?.user || 'dod');
  const connection = await connect({
    servers,
    ...credentials,
    inboxPrefix,
    ...(urls[0]?.protocol === 'tls:' && { tls: {} }),
    name: 'dod-agent',
    timeout: TIMEOUT_MS,
    maxReconnectAttempts: -1,
    ignoreAuthErrorAbort: true,
    reconnectTimeWait: 250,
    pingInterval: 2000,
    noAsyncTraces: true,
  }).catch((error: unknown) => {
    throw new Outage(`Cannot connect to NATS at ${servers.join(', ')}: ${errorMessage(error)}`);
  });

  let up = true;
  const waiting = new Set<(error: Outage) => void>();
  void (async () => {
    for await (const status of connection.status()) {
      const { type } = status;
      if (type === 'error') log.error({ reason: status.error.message }, 'NATS refused something');
      if (type !== 'disconnect' && type !== 'reconnect') continue;
      up = type === 'reconnect';
      if (!up) for (const giveUp of waiting) giveUp(new Outage('the connection was lost'));
      log[up ? 'info' : 'warn'](up ? 'NATS is back' : 'lost the connection to NATS');
    }
  })();

  const manager = await jetstreamManager(connection, { timeout: TIMEOUT_MS, checkAPI: false });
  const nats: BusConnection = {
    connection,
    inboxPrefix,
    manager,
    client: jetstream(connection, { timeout: TIMEOUT_MS }),
    log,
    metrics,
    assertConnected() {
      if (!up || connection.isClosed()) throw new Outage('NATS cannot be reached');
    },
    rejectOnDisconnect: (call) =>
      new Promise((resolve, reject) => {
        waiting.add(reject);
        void call.then(resolve, reject).finally(() => waiting.delete(reject));
      }),
    async ensureStreams() {
      const present = await manager.streams.names().next();
      for (const stream of JETSTREAM_STREAM_CONFIGS.filter(({ name }) => !present.includes(name))) {
        const add = (replicas: number): Promise<unknown> =>
          manager.streams.add({
            ...stream,
            discard: DiscardPolicy.New,
            max_msgs: MAX_MESSAGES,
            num_replicas: replicas,
            duplicate_window: nanos(1000),
          });
        // A cluster behind a load balancer does not advertise its nodes, so only the server can say whether it is one.
        await add(3).catch((error: unknown) => {
          if (hasCode(error, NOT_CLUSTERED)) return add(1);
          throw error;
        });
      }
    },
    async callStreamApi(call) {
      nats.assertConnected();
      try {
        return await call(manager.streams).catch(async (error: unknown) => {
          if (!hasCode(error, JetStreamApiCodes.StreamNotFound)) throw error;
          await nats.ensureStreams();
          return call(manager.streams);
        });
      } catch (error) {
        throw new Outage(`JetStream did not answer: ${errorMessage(error)}`, { cause: error });
      }
    },
  };
  await nats.ensureStreams().catch(async (error: unknown) => {
    await connection.close();
    throw new Outage(`NATS at ${servers.join(', ')} cannot hold streams: ${errorMessage(error)}. Is JetStream on?`);
  });
  return nats;
}
