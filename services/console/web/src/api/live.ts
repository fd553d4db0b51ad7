import { useEffect, useState } from 'react';
import { refresh } from './cache.ts';
import { API } from './client.ts';
import { coalesce } from './coalesce.ts';

const RECONNECT_MS = 3000;

export type Connection = 'connecting' | 'live' | 'lost';

/** An incident's metric and its precedents are costly to read, and change slowly. Polling covers them. */
function isAbout(ids: Set<string>, path: string): boolean {
  const [, list = '', id, part] = path.split('/');
  if (list === 'incidents') return id === undefined || (ids.has(id) && [undefined, 'observations'].includes(part));
  return ['runs', 'audit'].includes(list);
}

const refreshIncidents = coalesce<string>((ids) => refresh((path) => isAbout(ids, path)), {
  gatherMs: 150,
  restMs: 1500,
});
const refreshFigures = coalesce<void>(() => refresh((path) => path === '/overview'), {
  gatherMs: 500,
  restMs: 5000,
});

/** In a storm the server says only that much has changed. */
const refreshAll = coalesce<void>(() => refresh(), { gatherMs: 150, restMs: 3000 });

/** Keeps the screen current. A hidden tab lets go of its stream, since a browser has only six connections to a host. */
export function useLive(): Connection {
  const [connection, setConnection] = useState<Connection>('connecting');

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
      stream = new EventSource(`${API}/events`);
      stream.addEventListener('open', () => {
        setConnection('live');
        void refresh();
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
        void refresh((path) => path === '/me');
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
