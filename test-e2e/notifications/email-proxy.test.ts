// E-mail goes directly where it can, and through HTTPS_PROXY where it cannot.
import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { createEmailClient } from '@dod/channels';
import { afterAll, beforeAll, beforeEach, expect, it, jest } from '@jest/globals';
import { startMailServer } from '../stand-ins/mail-server.ts';

const variables = { ...process.env };
const proxy = createServer();
let mail: Awaited<ReturnType<typeof startMailServer>>;
let tunnels: string[];
let allowsSmtp: boolean;

beforeAll(async () => {
  mail = await startMailServer();
  proxy.on('connect', ({ url, headers }, client) => {
    tunnels.push(url!);
    client.on('error', () => {});
    if (!allowsSmtp || headers['proxy-authorization'] !== `Basic ${btoa('dod:p@ss')}`)
      return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const server = connect(mail.config.port, '127.0.0.1').on('error', () => {});
    // The greeting comes in one packet with the proxy's answer.
    server.once('data', (greeting) => {
      client.write(`HTTP/1.1 200 OK\r\n\r\n${greeting.toString()}`);
      client.pipe(server).pipe(client);
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  // No name is really looked up. One leads to the mail server, one is unknown, and one never gets an answer.
  jest.spyOn(dns, 'lookup').mockImplementation(((host: string, { all }: any, done: (...result: unknown[]) => void) => {
    if (host === 'open.test') setImmediate(done, null, all ? [{ address: '127.0.0.1', family: 4 }] : '127.0.0.1', 4);
    if (host === 'unknown.test') setImmediate(done, new Error('unknown.test was not found'));
  }) as never);
  const { port } = proxy.address() as AddressInfo;
  Object.assign(process.env, { HTTPS_PROXY: `http://dod:p%40ss@127.0.0.1:${port}`, NO_PROXY: 'inside.test' });
});
beforeEach(() => {
  [tunnels, allowsSmtp, mail.mails.length] = [[], true, 0];
});
afterAll(async () => {
  process.env = variables;
  jest.restoreAllMocks();
  proxy.close();
  await mail.stop();
});

const sendTo = (host: string) =>
  createEmailClient({ ...mail.config, host, tls: 'none' } as never).sendText(
    { group: '' },
    { text: 'INC-1 is open' },
    new AbortController().signal,
  );

it('is delivered directly beside a proxy that refuses SMTP', async () => {
  allowsSmtp = false;
  await sendTo('open.test');
  expect(mail.mails).toMatchObject([{ subject: 'INC-1 is open' }]);
});

it.each(['unknown.test', 'silent.test'])('reaches %s through the proxy', async (host) => {
  await sendTo(host);
  expect(mail.mails).toMatchObject([{ subject: 'INC-1 is open' }]);
  expect(tunnels).toEqual([`${host}:${mail.config.port}`]);
});

it('names both failures, and is tried again later', async () => {
  allowsSmtp = false;
  await expect(sendTo('unknown.test')).rejects.toMatchObject({
    kind: 'away',
    message: expect.stringMatching(/unknown.test was not found.*proxy.*answered 403/),
  });
});

it('keeps a host in NO_PROXY away from the proxy', async () => {
  process.env.NO_PROXY = 'unknown.test';
  await expect(sendTo('unknown.test')).rejects.toMatchObject({ kind: 'away' });
  expect(tunnels).toEqual([]);
});
