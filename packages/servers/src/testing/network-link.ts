import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export type NetworkLink = Awaited<ReturnType<typeof startNetworkLink>>;

/** A TCP proxy to a server on loopback. While it is cut, neither side gets a byte, nor learns that the other has closed. */
export async function startNetworkLink(serverUrl: string) {
  const url = new URL(serverUrl);
  const serverPort = Number(url.port);
  const sockets = new Set<Socket>();
  const forgotten = new WeakSet<Socket>();
  /** What is waiting to be passed on. Undefined while the link works. */
  let held: (() => void)[] | undefined;

  function forward(from: Socket, to: Socket) {
    const pass = (deliver: () => void) => {
      if (forgotten.has(from)) return;
      if (held) held.push(deliver);
      else deliver();
    };
    sockets.add(from);
    from.setNoDelay().on('error', () => {});
    from.on('data', (bytes) => pass(() => to.write(bytes)));
    from.on('end', () => pass(() => to.end()));
    from.on('close', () => {
      sockets.delete(from);
      pass(() => to.destroySoon());
    });
  }

  const server = createServer({ allowHalfOpen: true }, (client) => {
    const upstream = connect({ host: '127.0.0.1', port: serverPort, allowHalfOpen: true });
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);

  return {
    url: url.href,
    cut() {
      held ??= [];
    },
    /** Everything that was sent meanwhile arrives late, as TCP sends it again. */
    heal() {
      const waiting = held ?? [];
      held = undefined;
      for (const deliver of waiting) deliver();
    },
    /** New connections work, and the old ones stay silent for good, as behind a firewall that has lost its state. */
    healForNewConnections() {
      for (const socket of sockets) forgotten.add(socket);
      held = undefined;
    },
    async stop() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
