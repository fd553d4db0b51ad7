// One reader of the history table for all the clients of this process. Each query serves every client at once.
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Clock, type Lifetime, Refusal, SECOND_MS } from '@dod/runtime';
import { history, type Store } from '@dod/store';
import { and, gt, lte, max, or, type SQL, sql } from 'drizzle-orm';
import type { Authenticate } from '../http/authenticate.ts';
import { GapTrackingCursor } from './gap-tracking-cursor.ts';

/** More entries than this in one read are an alert storm, and clients get one `reset` event instead. */
const STORM_THRESHOLD = 200;
const STORM_BATCH = 100_000;
/** The pause after a read, so that further entries are batched. */
const PAUSE_MS = { calm: 100, storm: SECOND_MS };
const MAX_REPLAY = 1000;
const MAX_BUFFERED_BYTES = 1024 * 1024;
const HEARTBEAT_MS = 5 * SECOND_MS;

export interface IncidentFeed {
  /** Turns the response into an event stream. `after` is the id of the last event that the client saw. */
  subscribe(response: ServerResponse, credential: string | undefined, after: number | undefined): Promise<void>;
  /** Tells the feed that the history has new entries. */
  wake(): void;
  /** Ends the streams whose tokens are no longer valid, without waiting for the next heartbeat. */
  checkTokens(): void;
}

interface Client {
  response: ServerResponse;
  credential: string | undefined;
  /** The id to catch up from. Undefined once it has. */
  resumeFrom: number | undefined;
}

type Entry = typeof history.$inferSelect;

function formatEvents(entries: Entry[], settled: number): string {
  const frame = ({ id, ...entry }: Entry): string =>
    `id: ${Math.min(id, settled)}\nevent: incident\ndata: ${JSON.stringify({ ...entry, state: entry.to })}\n\n`;
  return entries.map(frame).join('');
}

const formatReset = (settled: number): string => `id: ${settled}\nevent: reset\ndata: {}\n\n`;

export function createIncidentFeed(
  store: Store,
  clock: Clock,
  lifetime: Lifetime,
  authenticate: Authenticate,
): IncidentFeed {
  const clients = new Set<Client>();
  let cursor: GapTrackingCursor | undefined;

  /** A client that does not keep up is cut off, and resumes from its last event. */
  function send({ response }: Client, text: string): void {
    if (response.writableLength > MAX_BUFFERED_BYTES) response.destroy();
    else if (text && !response.writableEnded) response.write(text);
  }

  function read(where: SQL | undefined, limit: number): Promise<Entry[]> {
    return store.query((db) => db.select().from(history).where(where).orderBy(history.id).limit(limit));
  }

  async function catchUp(client: Client, after: number, { highest, settled }: GapTrackingCursor): Promise<void> {
    if (highest - after > MAX_REPLAY) send(client, formatReset(settled));
    else if (highest > after)
      send(client, formatEvents(await read(and(gt(history.id, after), lte(history.id, highest)), MAX_REPLAY), settled));
    client.resumeFrom = undefined;
  }

  // Broadcasts are not stored, so the table is also polled: a lost broadcast only delays events by seconds.
  const reader = lifetime.every('event stream', HEARTBEAT_MS, async () => {
    if (clients.size === 0) cursor = undefined;
    if (!cursor) return false;
    for (const client of clients) if (client.resumeFrom !== undefined) await catchUp(client, client.resumeFrom, cursor);
    const late = sql`${history.id} = any(${sql.param(cursor.missing)})`;
    const unread = or(gt(history.id, cursor.highest), late);
    const entries = await read(unread, STORM_THRESHOLD + 1);
    const storm = entries.length > STORM_THRESHOLD;
    const passed = storm
      ? await store.query((db) =>
          db.select({ id: history.id }).from(history).where(unread).orderBy(history.id).limit(STORM_BATCH),
        )
      : entries;
    cursor.advance(
      passed.map(({ id }) => id),
      clock().getTime(),
    );
    const text = storm ? formatReset(cursor.settled) : formatEvents(entries, cursor.settled);
    for (const client of clients) if (client.resumeFrom === undefined) send(client, text);
    if (text) await sleep(storm ? PAUSE_MS.storm : PAUSE_MS.calm);
    return storm;
  });

  const heartbeat = lifetime.every('event stream tokens', HEARTBEAT_MS, async () => {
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
    async subscribe(response, credential, after) {
      const [row] = await store.query((db) => db.select({ id: max(history.id) }).from(history));
      if (response.destroyed) return;
      const latest = row?.id ?? 0;
      const client = { response, credential, resumeFrom: Math.min(after ?? latest, latest) };
      response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no', Connection: 'close' });
      send(client, `retry: 2000\nid: ${client.resumeFrom}\n\n`);
      if (lifetime.signal.aborted) return end(client);
      cursor ??= new GapTrackingCursor(latest);
      clients.add(client);
      response.on('close', () => clients.delete(client));
      reader.wake();
    },
    wake: () => reader.wake(),
    checkTokens: () => heartbeat.wake(),
  };
}
