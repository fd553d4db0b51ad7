import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** Receives OTLP traces as JSON over HTTP, behind Basic authentication as Langfuse is. */
export async function startTraceCollector() {
  const authorization = `Basic ${btoa('public:secret')}`;
  /** With their attributes as a plain object. */
  const spans: any[] = [];
  const server = createServer((request, response) => {
    if (request.url !== '/v1/traces' || request.headers.authorization !== authorization)
      return void response.writeHead(401).end();
    json(request).then(
      (body: any) => {
        for (const span of body.resourceSpans.flatMap((one: any) => one.scopeSpans).flatMap((one: any) => one.spans)) {
          const attributes = span.attributes.map(({ key, value }: any) => [key, Object.values(value)[0]]);
          spans.push({ ...span, attributes: Object.fromEntries(attributes) });
        }
        response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
      },
      () => response.destroy(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    /** The value of `traces` in the configuration. */
    config: { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/traces`, headers: { authorization } },
    spans,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
