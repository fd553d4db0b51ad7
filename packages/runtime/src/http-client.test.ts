import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { parseRetryAfterMs, requestStatusOnly, sdkFetch, sendRequest, sendRequestOrThrow } from './http-client.ts';

let url: string;
const server = createServer((request, response) => {
  const [, route, value] = request.url!.split(/[/?]/);
  if (route === 'status') response.writeHead(Number(value), { location: '/echo' }).end();
  else if (route === 'gzip') response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('x'.repeat(2 ** 21)));
  else if (route === 'stall') response.writeHead(200).write('the start');
  else if (route === 'cut') response.writeHead(200).write('the start', () => response.destroy());
  else response.end(JSON.stringify({ url: request.url, method: request.method, ...request.headers }));
});
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterAll(() => server.close().closeAllConnections());

it('appends the path, and sends a login in the URL as basic authentication', async () => {
  const request = { url: `${url.replace('//', '//ops:p%40ss@')}/echo/`, path: '/a', query: { q: 'b c' }, json: {} };
  expect((await sendRequest(request)).json()).toMatchObject({
    url: '/echo/a?q=b+c',
    method: 'POST',
    authorization: `Basic ${btoa('ops:p@ss')}`,
    'content-type': 'application/json',
  });
});

it.each([
  [302, true],
  [404, true],
  [408, false],
  [429, false],
  [503, false],
])('takes status %i as permanent: %s', async (status, isPermanent) => {
  await expect(sendRequestOrThrow({ url, path: `/status/${status}` })).rejects.toMatchObject({ status, isPermanent });
});

it('caps a body after decompressing it', async () => {
  const tooLarge = { message: 'the answer is larger than 1 MB', isPermanent: true };
  await expect(sendRequest({ url, path: '/gzip', maxBytes: 2 ** 20 })).rejects.toMatchObject(tooLarge);
  await expect((await sdkFetch(`${url}/gzip`, {}, 2 ** 20)).text()).rejects.toMatchObject(tooLarge);
});

it('fails on a body that stalls or is cut, unless only the status is wanted', async () => {
  const late = { message: 'no answer within 0.2 s', isPermanent: false };
  await expect(sendRequest({ url, path: '/stall', timeoutMs: 200 })).rejects.toMatchObject(late);
  await expect(sendRequest({ url, path: '/cut' })).rejects.toMatchObject({ code: 'ECONNRESET' });
  expect(await requestStatusOnly({ url, path: '/stall' })).toMatchObject({ ok: true });
});

it('keeps secrets out of its errors', async () => {
  const errors = await Promise.all([
    sendRequest({ url, path: '/cut/hunter2', token: 'hunter2' }).catch((error) => error),
    sendRequest({ url, token: 'hunter2\nx' }).catch((error) => error),
  ]);
  expect(errors.map(({ name }) => name)).toEqual(['HttpError', 'HttpError']);
  expect(inspect(errors, { depth: 9 })).not.toContain('hunter2');
});

it.each([
  ['2', 2000],
  ['0.5', 500],
  ['Thu, 01 Jan 1970 00:01:00 GMT', 50_000],
  ['Thu, 01 Jan 1970 00:00:00 GMT', 0],
  ['soon', undefined],
  [undefined, undefined],
])('reads Retry-After %j as %j ms', (header, ms) => expect(parseRetryAfterMs(header, new Date(10_000))).toBe(ms));
