import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { KubeApiRequest } from './kube-api-handler.ts';
import type { ApiStatusError } from './kube-object-store.ts';

async function readRequest(incoming: IncomingMessage): Promise<KubeApiRequest> {
  const { method = 'GET', url = '/' } = incoming;
  const { pathname: path, searchParams: query } = new URL(url, 'http://localhost');
  const body = JSON.parse((await text(incoming)) || 'null') as KubeApiRequest['body'];
  const dryRun = query.has('dryRun') || (body?.deleteOptions ?? body)?.dryRun;
  return { method, path, query, body, writes: method !== 'GET' && !dryRun };
}

/** Listens on loopback, and writes a kubeconfig that leads there. */
export async function startApiServer(
  kubeconfig: string,
  serve: (request: KubeApiRequest) => unknown,
): Promise<{ url: string; stop(): Promise<void> }> {
  const server = createServer((incoming, response) => {
    const send = (code: number, body: unknown): void => {
      response.writeHead(code, { 'content-type': typeof body === 'string' ? 'text/plain' : 'application/json' });
      response.end(typeof body === 'string' ? body : JSON.stringify(body));
    };
    readRequest(incoming)
      .then(serve)
      .then(
        (body) => send(200, body),
        ({ code, reason, message }: ApiStatusError) =>
          send(Number(code) || 500, { kind: 'Status', apiVersion: 'v1', status: 'Failure', code, reason, message }),
      );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await writeFile(
    kubeconfig,
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'stand-in',
      clusters: [{ name: 'stand-in', cluster: { server: url, 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'test', user: { token: 'test' } }],
      contexts: [{ name: 'stand-in', context: { cluster: 'stand-in', user: 'test' } }],
    }),
  );
  return {
    url,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
