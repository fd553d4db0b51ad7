import { json } from 'node:stream/consumers';
import { testHttpServer } from '@dod/servers/testing';

/** Receives OTLP traces as JSON over HTTP, behind Basic authentication as Langfuse is. */
export async function startTraceCollector() {
  const authorization = `Basic ${btoa('public:secret')}`;
  /** The spans that were received, with their attributes as a plain object. */
  const spans: any[] = [];
  const server = await testHttpServer((request, response) => {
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
  return {
    /** The value of `traces` in the configuration. */
    config: { url: `${server.url}/v1/traces`, headers: { authorization } },
    spans,
    stop: server.stop,
  };
}
