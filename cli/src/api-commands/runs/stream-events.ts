import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '@dod/console';
import type { RunEvent } from '@dod/procedures';
import { apiPath } from '../api-client.ts';
import type { RetryingClient } from './retrying-client.ts';

/** Every event of a run, once, until it has ended. */
export async function* streamRunEvents(client: RetryingClient, id: string): AsyncIterable<RunEvent> {
  const controller = new AbortController();
  let after = '0';
  try {
    for (;;) {
      const { api, run } = await client.request(async (api) => ({
        api,
        run: await api.get<Run>(apiPath`/runs/${id}`),
      }));
      try {
        for await (const event of api.getEvents(apiPath`/runs/${id}/events?after=${after}`, controller.signal)) {
          after = event.id ?? after;
          yield event.data as RunEvent;
        }
        if (run.endedAt) return;
        // The stream also ends when the server stops.
        await sleep(50);
      } catch (error) {
        await client.waitToRetry(error);
      }
    }
  } finally {
    controller.abort();
  }
}
