import { setMaxListeners } from 'node:events';
import { raceWithAbort } from '@dod/runtime';
import pLimit from 'p-limit';
import { MAX_CONCURRENT_REQUESTS, MAX_WAITING_REQUESTS } from './limits.ts';

type RequestQueue = <Answer>(send: () => Promise<Answer>, signal: AbortSignal) => Promise<Answer>;

const queues = new Map<string, RequestQueue>();

function createRequestQueue(): RequestQueue {
  const limit = pLimit(MAX_CONCURRENT_REQUESTS);
  return async (send, signal) => {
    if (limit.pendingCount >= MAX_WAITING_REQUESTS) throw new Error('too many queries are waiting for it already');
    // All the queries of an investigation wait on one signal.
    setMaxListeners(0, signal);
    const sent = limit(() => {
      signal.throwIfAborted();
      return send();
    });
    return raceWithAbort(sent, signal);
  };
}

/** Every client of one server shares a queue, whether it serves a diagnosis, a model or a chart. */
export function getRequestQueue(url: string): RequestQueue {
  const queue = queues.get(url) ?? createRequestQueue();
  queues.set(url, queue);
  return queue;
}
