// A Postgres that is frozen or cut off closes no connection, so a statement would wait for it without end. A limit on
// statements would cut the slow ones too. What tells the two apart is whether a new connection is answered.
import type { Socket } from 'node:net';
import pg from 'pg';
import { toConnectionString } from './connection-string.ts';

const IDLE_CHECK_MS = 1500;
const ANSWER_MS = 3000;
/** A successful probe is reused for this long, or each slow statement would cost a struggling Postgres a new process. */
const ANSWER_HOLDS_MS = 1000;

/** A refusal, such as for too many connections, is an answer too. */
async function acceptsConnections(url: string): Promise<boolean> {
  const client = new pg.Client({ connectionString: toConnectionString(url), connectionTimeoutMillis: ANSWER_MS });
  client.on('error', () => {});
  try {
    await client.connect();
    void client.end();
    return true;
  } catch (error) {
    return error instanceof pg.DatabaseError;
  }
}

/** Cuts a connection if Postgres falls silent, until the function that it returns is called. */
export type ConnectionWatchdog = (client: pg.PoolClient) => () => void;

export function createConnectionWatchdog(url: string): ConnectionWatchdog {
  let asking: Promise<boolean> | undefined;
  let answeredAt = -Infinity;
  async function isThere(): Promise<boolean> {
    if (performance.now() - answeredAt < ANSWER_HOLDS_MS) return true;
    const isAnswered = await (asking ??= acceptsConnections(url).finally(() => (asking = undefined)));
    if (isAnswered) answeredAt = performance.now();
    return isAnswered;
  }

  return (client) => {
    const socket = client.connection.stream as Socket;
    let heard = socket.bytesRead;
    let watching = true;
    async function listen(): Promise<void> {
      const isSilent = (): boolean => watching && socket.bytesRead === heard;
      if (isSilent() && !(await isThere()) && isSilent()) socket.destroy(new Error('it has stopped answering'));
      heard = socket.bytesRead;
      if (watching) timer.refresh();
    }
    const timer = setTimeout(() => void listen(), IDLE_CHECK_MS);
    return () => {
      watching = false;
      clearTimeout(timer);
    };
  };
}
