import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it } from '@jest/globals';
import { sendRequest } from './http-client.ts';
import { findProxyUrl } from './proxy.ts';

it.each([
  ['https://api.example.com', '', true],
  ['https://api.example.com', 'example.com', false],
  ['https://api.example.com', 'other.test, .EXAMPLE.com', false],
  ['https://notexample.com', 'example.com', true],
  ['https://api.example.com', 'example.com:8443', true],
  ['https://api.example.com', '*', false],
  ['https://192.0.2.7:6443', '192.0.2.0/24', false],
  ['https://198.51.100.7', '192.0.2.0/24,::/0,192.0.2.0/99', true],
  ['https://[::1]:8443', '', false],
  ['https://127.0.0.2', '', false],
  ['http://api.example.com', '', false],
])('takes %s, with no_proxy=%j, through the HTTPS proxy: %s', (url, exempt, isProxied) => {
  const proxy = findProxyUrl(new URL(url), { HTTPS_PROXY: 'proxy.test:3128', no_proxy: exempt });
  expect(proxy).toBe(isProxied ? 'http://proxy.test:3128' : undefined);
});

it('sends requests to the proxy, which alone resolves their hosts', async () => {
  const proxy = createServer((request, response) => response.end(request.url));
  const tunnels: string[] = [];
  proxy.on('connect', ({ url }, socket) => {
    tunnels.push(url!);
    socket.end('HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const before = { ...process.env };
  const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  Object.assign(process.env, { HTTP_PROXY: address, HTTPS_PROXY: address, NO_PROXY: 'other.invalid' });
  try {
    expect((await sendRequest({ url: 'http://chat.invalid/a' })).body.toString()).toBe('http://chat.invalid/a');
    expect(await sendRequest({ url: 'https://chat.invalid/a' })).toMatchObject({ status: 403 });
    expect(tunnels).toEqual(['chat.invalid:443']);
  } finally {
    process.env = before;
    proxy.close().closeAllConnections();
  }
});
