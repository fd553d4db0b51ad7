import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { WebSocketServer } from 'ws';

/** The WebSocket side of Slack's Socket Mode. An address works once. */
export async function startSlackSocket() {
  const tickets = new Set<string>();
  const acks: string[] = [];
  let connections = 0;
  const server = new WebSocketServer({
    host: '127.0.0.1',
    port: 0,
    verifyClient: ({ req }: any) => tickets.delete(req.url),
  });
  server.on('connection', (socket: any) => {
    connections++;
    socket.on('message', (frame: Buffer) => acks.push(JSON.parse(frame.toString()).envelope_id));
    socket.send(JSON.stringify({ type: 'hello', num_connections: server.clients.size }));
  });
  await once(server, 'listening');
  const send = (frame: object) => [...server.clients].at(-1).send(JSON.stringify(frame));
  return {
    acks,
    /** How many connections there have been, and how many are open. */
    count: () => ({ connections, open: server.clients.size }),
    issueUrl() {
      const path = `/${randomUUID()}`;
      tickets.add(path);
      return `ws://127.0.0.1:${server.address().port}${path}`;
    },
    /** Sends an envelope, and returns its id. */
    deliver(type: string, payload: object) {
      const id = randomUUID();
      send({ envelope_id: id, type, payload, accepts_response_payload: false });
      return id;
    },
    askToReconnect: () => send({ type: 'disconnect', reason: 'refresh_requested' }),
    stop() {
      for (const socket of server.clients) socket.terminate();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
