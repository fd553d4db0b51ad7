// One reader of the history table for all the clients of this process. Each query serves every client at once.
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Clock, type Lifetime, Refusal, SECOND } from '@dod/runtime';
import { history, type Store } from '@dod/store';
import { and, gt, lte, max, or, type SQL, sql } from 'drizzle-orm';
import type { Authenticate } from '../http/authenticate.ts';
import { Tail } from './tail.ts';

/** More news than this in one read is a storm, which clients hear of as one `reset`. */
const STORM = 200;
const STORM_BATCH = 100_000;
/** The rest after a read, in which further news gathers. */
const REST_MS = { calm: 100, storm: SECOND };
const MAX_REPLAY = 1000;
const MAX_BUFFERED_BYTES = 1024 * 1024;
const PULSE_MS = 5 * SECOND;

export interface Feed {
  /** Turns the response into an event stream. `after` is the id of the last event that the client saw. */
  join(response: ServerResponse, credential: string | undefined, after: number | undefined): Promise<void>;
  /** There is news in the history. */
  wake(): void;
  /** Ends the streams whose tokens no longer hold, without waiting for the next pulse. */
  checkTokens(): void;
}

interface Client {
  response: ServerResponse;
  credential: string | undefined;
  /** The id to catch up from. Undefined once it has. */
  behind: number | undefined;
}

type Entry = typeof history.$inferSelect;

function frames(entries: Entry[], settled: number): string {
  const frame = ({ id, ...entry }: Entry): string =>
    `id: ${Math.min(id, settled)}\nevent: incident\ndata: ${JSON.stringify({ ...entry, state: entry.to })}\n\n`;
  return entries.map(frame).join('');
}

const reset = (settled: number): string => `id: ${settled}\nevent: reset\ndata: {}\n\n`;

export function createFeed(store: Store, clock: Clock, lifetime: Lifetime, authenticate: Authenticate): Feed {
  const clients = new Set<Client>();
  let tail: Tail | undefined;

  /** A client that does not keep up is cut off, and resumes from its last event. */
  function send({ response }: Client, text: string): void {
    if (response.writableLength > MAX_BUFFERED_BYTES) response.destroy();
    else if (text && !response.writableEnded) response.write(text);
  }

  function read(where: SQL | undefined, limit: number): Promise<Entry[]> {
    return store.query((db) => db.select().from(history).where(where).orderBy(history.id).limit(limit));
  }

  async function catchUp(client: Client, after: number, { highest, settled }: Tail): Promise<void> {
    if (highest - after > MAX_REPLAY) send(client, reset(settled));
    else if (highest > after)
      send(client, frames(await read(and(gt(history.id, after), lte(history.id, highest)), MAX_REPLAY), settled));
    client.behind = undefined;
  }

  // Broadcasts are not stored, so the pulse also reads: one that is lost costs a few seconds.
  const reader = lifetime.every('event stream', PULSE_MS, async () => {
    if (clients.size === 0) tail = undefined;
    if (!tail) return false;
    for (const client of clients) if (client.behind !== undefined) await catchUp(client, client.behind, tail);
    const late = sql`${history.id} = any(${sql.param(tail.missing)})`;
    const unread = or(gt(history.id, tail.highest), late);
    const entries = await read(unread, STORM + 1);
    const storm = entries.length > STORM;
    const passed = storm
      ? await store.query((db) =>
          db.select({ id: history.id }).from(history).where(unread).orderBy(history.id).limit(STORM_BATCH),
        )
      : entries;
    tail.advance(
      passed.map(({ id }) => id),
      clock().getTime(),
    );
    const text = storm ? reset(tail.settled) : frames(entries, tail.settled);
    for (const client of clients) if (client.behind === undefined) send(client, text);
    if (text) await sleep(storm ? REST_MS.storm : REST_MS.calm);
    return storm;
  });

  const pulse = lifetime.every('event stream tokens', PULSE_MS, async () => {
    for (const client of clients) send(client, ': keep-alive\n\n');
    for (const credential of new Set([...clients].map((client) => client.credential))) {
      await authenticate(credential).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        for (const client of clients) if (client.credential === credential) end(client);
      });
    }
  });

  function end(client: Client): void {
    clients.delete(client);
    // An orderly end would wait for a client that has stopped reading.
    if (client.response.writableLength > 0) client.response.destroy();
    else client.response.end();
  }
  lifetime.signal.addEventListener('abort', () => clients.forEach(end));

  return {
    async join(response, credential, after) {
      const [row] = await store.query((db) => db.select({ id: max(history.id) }).from(history));
      if (response.destroyed) return;
      const latest = row?.id ?? 0;
      const client = { response, credential, behind: Math.min(after ?? latest, latest) };
      response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no', Connection: 'close' });
      send(client, `retry: 2000\nid: ${client.behind}\n\n`);
      if (lifetime.signal.aborted) return end(client);
      tail ??= new Tail(latest);
      clients.add(client);
      response.on('close', () => clients.delete(client));
      reader.wake();
    },
    wake: () => reader.wake(),
    checkTokens: () => pulse.wake(),
  };
}
