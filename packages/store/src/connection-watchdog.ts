// A Postgres that is frozen or cut off closes no connection, so a statement would wait for it without end. A limit on
// statements would cut the slow ones too. What tells the two apart is what Postgres says on a new connection.
import type { Socket } from 'node:net';
import pg from 'pg';
import { toConnectionString } from './connection-string.ts';

const IDLE_CHECK_MS = 1500;
const ANSWER_MS = 3000;
/** A successful probe is reused for this long, or each slow statement would cost a struggling Postgres a new process. */
const ANSWER_HOLDS_MS = 1000;
/** A statement may be on its way at one check. One that Postgres is not working on at this many in a row is lost. */
const CHECKS_UNTIL_LOST = 3;

/** Lists the sessions that are working on a statement. */
const PROBE_SQL = `
  select pg_backend_pid() as own,
    array(select pid from pg_stat_activity
      where state not like 'idle%' and wait_event_type is distinct from 'Client') as working`;

/** The fields of a client that the library's types leave out. */
interface SessionFields {
  processID: number;
  readyForQuery: boolean;
}

interface ProbeAnswer {
  /** The process ids of the working sessions. Undefined if Postgres did not say, or a pooler hides the ids. */
  working?: number[];
}

/** Undefined if Postgres is silent. A refusal, such as for too many connections, is an answer too. */
async function probe(url: string): Promise<ProbeAnswer | undefined> {
  const limits = { connectionTimeoutMillis: ANSWER_MS, query_timeout: ANSWER_MS };
  const client = new pg.Client({ connectionString: toConnectionString(url), ...limits }) as pg.Client & SessionFields;
  client.on('error', () => {});
  try {
    await client.connect();
  } catch (error) {
    return error instanceof pg.DatabaseError ? {} : undefined;
  }
  const result = await client.query<{ own: number; working: number[] }>(PROBE_SQL).catch(() => undefined);
  void client.end();
  const row = result?.rows[0];
  return row && row.own === client.processID ? { working: row.working } : {};
}

/** Cuts a connection if Postgres falls silent on it, until the function that it returns is called. */
export type ConnectionWatchdog = (client: pg.PoolClient) => () => void;

export function createConnectionWatchdog(url: string): ConnectionWatchdog {
  let asking: Promise<ProbeAnswer | undefined> | undefined;
  let latest: { at: number; answer: ProbeAnswer } | undefined;
  async function ask(): Promise<ProbeAnswer | undefined> {
    if (latest && performance.now() - latest.at < ANSWER_HOLDS_MS) return latest.answer;
    const answer = await (asking ??= probe(url).finally(() => (asking = undefined)));
    if (answer) latest = { at: performance.now(), answer };
    return answer;
  }

  return (pooled) => {
    const client = pooled as pg.PoolClient & SessionFields;
    const socket = client.connection.stream as Socket;
    let heard = socket.bytesRead;
    let watching = true;
    let missedChecks = 0;
    async function listen(): Promise<void> {
      const isSilent = (): boolean => watching && socket.bytesRead === heard;
      const answer = isSilent() ? await ask() : {};
      const isMissed = isSilent() && !client.readyForQuery && answer?.working?.includes(client.processID) === false;
      missedChecks = isMissed ? missedChecks + 1 : 0;
      if (isSilent() && (!answer || missedChecks >= CHECKS_UNTIL_LOST))
        socket.destroy(new Error('it has stopped answering'));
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
