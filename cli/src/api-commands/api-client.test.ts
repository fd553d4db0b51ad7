import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { SECOND_MS } from '@dod/runtime';
import { afterEach, expect, it, jest } from '@jest/globals';
import { createApiClient } from './api-client.ts';

let server;
afterEach(() => {
  jest.useRealTimers();
  jest.restoreAllMocks();
  server.closeAllConnections();
  server.close();
});

async function apiOf(listener, path = '') {
  server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  jest.replaceProperty(process, 'env', { DOD_URL: `http://127.0.0.1:${server.address().port}${path}`, DOD_TOKEN: 't' });
  return createApiClient({});
}

it.each(['/dod', '/dod/', '/dod/api/v1'])('posts under the path %s, and names itself', async (path) => {
  const api = await apiOf(async (request, response) => {
    response.end(JSON.stringify({ url: request.url, headers: request.headers, body: await text(request) }));
  }, path);
  expect(await api.post('/pause', { reason: '维护' })).toMatchObject({
    url: '/dod/api/v1/pause',
    headers: { authorization: 'Bearer t', 'user-agent': 'dod-agent' },
    body: '{"reason":"维护"}',
  });
});

it('follows no redirect', async () => {
  const api = await apiOf((_request, response) => response.writeHead(302, { location: '/login' }).end('{}'));
  await expect(api.get('/me')).rejects.toThrow("answered 302, and not as dod-agent's API does");
});

it('gives each event as it comes, even one cut inside a character, and says when the stream breaks', async () => {
  const bytes = Buffer.from('data: "one"\n\ndata: "二"\n\n');
  let stream;
  const api = await apiOf((_request, response) => {
    stream = response.writeHead(200, { 'content-type': 'text/event-stream' });
    stream.write(bytes.subarray(0, -4));
  });
  const events = api.getEvents('/events', new AbortController().signal)[Symbol.asyncIterator]();
  expect((await events.next()).value.data).toBe('one');
  stream.write(bytes.subarray(-4));
  expect((await events.next()).value.data).toBe('二');
  stream.destroy();
  await expect(events.next()).rejects.toThrow('broke');
});

it('waits as long as an approved command may run, and then says that a request may still take effect', async () => {
  const api = await apiOf(() => {});
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate'] });
  const slow = api.post('/commands/1/approve');
  const [, response] = await once(server, 'request');
  jest.advanceTimersByTime(45 * SECOND_MS);
  response.end('{"status":"ran"}');
  expect(await slow).toEqual({ status: 'ran' });

  const unanswered = api.post('/commands/2/approve');
  await once(server, 'request');
  jest.advanceTimersByTime(60 * SECOND_MS);
  await expect(unanswered).rejects.toThrow('due to timeout). The request may still take effect.');
});
