import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '@dod/console';
import type { RunEvent } from '@dod/procedures';
import { errorMessage, SECOND_MS } from '@dod/runtime';
import { localizeError, translate } from '../../language.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from '../api-client.ts';

const RECONNECT_TIMEOUT_MS = 20 * SECOND_MS;

/** Every event of a run, once, until it has ended. It waits out a restart of the server, which may change its port. */
export async function* streamRunEvents(
  options: ApiCommandOptions,
  id: string,
  onLost: () => void,
): AsyncIterable<RunEvent> {
  const controller = new AbortController();
  let after = '0';
  let lostAt: number | undefined;
  try {
    for (;;) {
      try {
        const api = createApiClient(options);
        const { endedAt } = await api.get<Run>(apiPath`/runs/${id}`);
        lostAt = undefined;
        for await (const event of api.getEvents(apiPath`/runs/${id}/events?after=${after}`, controller.signal)) {
          after = event.id ?? after;
          yield event.data as RunEvent;
        }
        if (endedAt) return;
        // The stream also ends when the server stops.
        await sleep(50);
      } catch (error) {
        if (lostAt === undefined) onLost();
        lostAt ??= Date.now();
        if (Date.now() - lostAt > RECONNECT_TIMEOUT_MS)
          throw new Error(
            translate(
              `${errorMessage(error)}\nThe run is not lost. Take it up with: dod resume ${id}`,
              `${localizeError(error)}\n本次执行没有丢失。如要续跑：dod resume ${id}`,
            ),
          );
        await sleep(SECOND_MS);
      }
    }
  } finally {
    controller.abort();
  }
}
