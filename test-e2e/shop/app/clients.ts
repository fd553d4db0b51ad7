import { createClient } from '@redis/client';
import pg from 'pg';
import { Gauge, Histogram } from 'prom-client';
import type { Log } from './log.ts';
import { refusal } from './server.ts';
import { inClientSpan, toTraceparent } from './tracing.ts';

const { env } = process;

export function connectPostgres(log: Log) {
  const pool = new pg.Pool({
    max: Number(env.DB_POOL_SIZE),
    connectionTimeoutMillis: 3000,
    statement_timeout: 2500,
    maxLifetimeSeconds: 20,
  });
  pool.on('error', (err) => log.warn({ err }, 'idle database connection lost'));
  new Gauge({
    name: 'db_pool_connections',
    help: 'Connections of the pool, and requests that wait for one.',
    labelNames: ['state'],
    collect() {
      this.set({ state: 'idle' }, pool.idleCount);
      this.set({ state: 'used' }, pool.totalCount - pool.idleCount);
      this.set({ state: 'waiting' }, pool.waitingCount);
    },
  });
  const query = (sql: string, values: unknown[] = []) =>
    inClientSpan(
      sql.split(' ')[0]!,
      { 'db.system.name': 'postgresql', 'db.query.text': sql, 'server.address': env.PGHOST },
      async () => (await pool.query(sql, values)).rows,
    );
  return { pool, query };
}

export function connectRedis(log: Log) {
  const url = env.REDIS_URL!;
  const client = createClient({ url, disableOfflineQueue: true, socket: { reconnectStrategy: 1000 } });
  client.on('error', (err) => log.error({ err }, 'redis connection error'));
  client.on('ready', () => log.info({}, 'connected to redis'));
  void client.connect();
  const attributes = { 'db.system.name': 'redis', 'server.address': new URL(url).hostname };
  return (...command: string[]) => inClientSpan(command[0]!, attributes, () => client.sendCommand<any>(command));
}

const callDuration = new Histogram({
  name: 'http_client_request_duration_seconds',
  help: 'Time that another service took to answer.',
  labelNames: ['server_address', 'status'],
});

/** Posts `body` if there is one. A declined payment is passed on to the client, and any other failure is ours. */
export function callService(url: string, body?: object, extraHeaders?: Record<string, string>): Promise<any> {
  const method = body ? 'POST' : 'GET';
  const { hostname } = new URL(url);
  const attributes = { 'http.request.method': method, 'server.address': hostname, 'url.full': url };
  return inClientSpan(method, attributes, async (span) => {
    const headers = { 'content-type': 'application/json', traceparent: toTraceparent(span), ...extraHeaders };
    const stopTimer = callDuration.startTimer({ server_address: hostname });
    const signal = AbortSignal.timeout(Number(env.HTTP_TIMEOUT_MS));
    const response = await fetch(url, { method, headers, body: JSON.stringify(body), signal }).catch((error) => {
      stopTimer({ status: 'error' });
      throw error;
    });
    const { status, statusText } = response;
    stopTimer({ status });
    span.setAttribute('http.response.status_code', status);
    const answer = await response.text();
    if (status === 402) throw refusal(402, 'payment failed: card declined');
    if (!response.ok) throw new Error(`${method} ${url} returned ${status} ${statusText}`);
    return JSON.parse(answer);
  });
}
