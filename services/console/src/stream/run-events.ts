// A run's progress as server-sent events. Each client reads the stored events from its own place, so none is lost.
import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bus } from '@dod/bus';
import { runProgressedEvent } from '@dod/events';
import { type Lifetime, SECOND_MS } from '@dod/runtime';
import { runEvents, runs, type Store } from '@dod/store';
import { and, eq, gt } from 'drizzle-orm';
import type { Authenticate } from '../http/authenticate.ts';

const BATCH = 200;
/** The events of fast steps share a read. */
const BATCH_DELAY_MS = 100;
/** Broadcasts are not stored, so each heartbeat also polls for events. */
const HEARTBEAT_MS = 5 * SECOND_MS;

/** Resolves when the run has ended and all of its events are sent, or when the client has left. */
export type StreamRunEvents = (
  response: ServerResponse,
  credential: string | undefined,
  runId: string,
  after: number,
) => Promise<void>;

export function createRunEventStreamer(
  store: Store,
  bus: Bus,
  lifetime: Lifetime,
  authenticate: Authenticate,
): StreamRunEvents {
  const progress = new EventEmitter().setMaxListeners(0);
  bus.listen(lifetime, runProgressedEvent, (items) => {
    for (const { runId } of items) progress.emit(`run ${runId}`);
  });

  return async (response, credential, runId, after) => {
    const controller = new AbortController();
    const { signal } = controller;
    const wakeups = new EventEmitter();
    let [last, isWoken] = [after, false];
    const disconnect = (): void => controller.abort();
    const wake = (): void => {
      isWoken = true;
      wakeups.emit('wake');
    };
    const heartbeat = setInterval(() => {
      response.write(': keep-alive\n\n');
      authenticate(credential).then(wake, disconnect);
    }, HEARTBEAT_MS);
    progress.on(`run ${runId}`, wake);
    response.on('close', disconnect);
    lifetime.signal.addEventListener('abort', disconnect, { signal });
    response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no', Connection: 'close' });
    response.write('retry: 2000\n\n');

    try {
      while (!response.destroyed && !lifetime.signal.aborted) {
        isWoken = false;
        const [run] = await store.query((db) =>
          db.select({ endedAt: runs.endedAt }).from(runs).where(eq(runs.id, runId)),
        );
        const unread = and(eq(runEvents.runId, runId), gt(runEvents.id, last));
        const rows = await store.query((db) =>
          db.select().from(runEvents).where(unread).orderBy(runEvents.id).limit(BATCH),
        );
        last = rows.at(-1)?.id ?? last;
        const text = rows.map(({ id, event }) => `id: ${id}\ndata: ${JSON.stringify(event)}\n\n`).join('');
        if (text && !response.write(text)) await once(response, 'drain', { signal });
        if (rows.length === BATCH) continue;
        if (run?.endedAt) break;
        await sleep(BATCH_DELAY_MS, undefined, { signal });
        if (!isWoken) await once(wakeups, 'wake', { signal });
      }
      response.end();
    } catch {
      // The client reconnects and resumes from its last event.
      response.destroy();
    } finally {
      clearInterval(heartbeat);
      progress.off(`run ${runId}`, wake);
      disconnect();
    }
  };
}
