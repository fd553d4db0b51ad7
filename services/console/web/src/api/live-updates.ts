import { useEffect, useState } from 'react';
import { API_ROOT } from './client.ts';
import { createFlushBatcher } from './flush-batcher.ts';
import { refreshQueries } from './query-cache.ts';

const RECONNECT_MS = 3000;

export type ConnectionStatus = 'connecting' | 'live' | 'lost';

/** An incident's metric and similar incidents are costly to read and change slowly, so only polling updates them. */
function isAffectedPath(ids: Set<string>, path: string): boolean {
  const [, list = '', id, part] = path.split('/');
  if (list === 'incidents')
    return id === undefined || (ids.has(id) && [undefined, 'observations', 'history'].includes(part));
  return ['runs', 'audit'].includes(list);
}

const refreshIncidents = createFlushBatcher<string>((ids) => refreshQueries((path) => isAffectedPath(ids, path)), {
  delayMs: 150,
  cooldownMs: 1500,
});
const refreshFigures = createFlushBatcher<void>(() => refreshQueries((path) => path === '/overview'), {
  delayMs: 500,
  cooldownMs: 5000,
});

/** In an alert storm the server sends one `reset` event, without the ids of the incidents. */
const refreshAll = createFlushBatcher<void>(() => refreshQueries(), { delayMs: 150, cooldownMs: 3000 });

/** Keeps the screen current. A hidden tab lets go of its stream, since a browser has only six connections to a host. */
export function useLiveUpdates(): ConnectionStatus {
  const [connection, setConnection] = useState<ConnectionStatus>('connecting');

  useEffect(() => {
    let stream: EventSource | undefined;
    let retry: number | undefined;

    function disconnect(): void {
      stream?.close();
      clearTimeout(retry);
    }

    function connect(): void {
      disconnect();
      if (document.hidden) return;
      stream = new EventSource(`${API_ROOT}/events`);
      stream.addEventListener('open', () => {
        setConnection('live');
        void refreshQueries();
      });
      stream.addEventListener('incident', ({ data }: MessageEvent<string>) => {
        refreshIncidents((JSON.parse(data) as { incidentId: string }).incidentId);
        refreshFigures();
      });
      stream.addEventListener('reset', () => refreshAll());
      // A browser gives up for good after an HTTP error, so reconnecting is not left to it.
      stream.addEventListener('error', () => {
        disconnect();
        setConnection('lost');
        void refreshQueries((path) => path === '/me');
        retry = window.setTimeout(connect, RECONNECT_MS);
      });
    }

    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      disconnect();
      document.removeEventListener('visibilitychange', connect);
    };
  }, []);

  return connection;
}
