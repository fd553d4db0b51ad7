import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTestBackend } from '@dod/executor/testing';
import { afterAll, beforeEach, expect, it } from '@jest/globals';
import { eventually } from '../harness/index.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return String(port);
}

async function startRedis(...options: string[]) {
  const [port, cwd] = [await freePort(), mkdtempSync(join(tmpdir(), 'dod-redis-'))];
  const settings = ['--port', port, '--bind', '127.0.0.1', '--save', '', '--requirepass', 'redis-pass', ...options];
  const server = spawn('redis-server', settings, { cwd, stdio: 'ignore' });
  const login = ['-p', port, '-a', 'redis-pass', '--no-auth-warning'];
  await eventually(() => spawnSync('redis-cli', [...login, 'ping']).stdout.includes('PONG'));
  return {
    url: `redis://:redis-pass@127.0.0.1:${port}`,
    cli: (...command: string[]) => execFileSync('redis-cli', [...login, ...command], { encoding: 'utf8' }).trim(),
    stop: async () => {
      server.kill();
      await once(server, 'exit');
      rmSync(cwd, { recursive: true });
    },
  };
}

const { url, cli, stop } = await startRedis();
const clear = (user: string, at = url) =>
  createTestBackend('redis', { redis: { url: at } }).run(
    'clear',
    { clear_prefix: 'cart:{{user}}' },
    { variables: { user } },
  );
beforeEach(() => void cli('flushall'));
afterAll(stop);

it('clears every key with the prefix, binary ones too, and no other', async () => {
  cli('eval', "for i = 1, 50000 do redis.call('set', 'cart:a' .. i, 1) end redis.call('set', 'cart:a\\255', 1)", '0');
  cli('mset', 'cart:b', '1', 'xcart:a', '1');
  cli('-n', '2', 'set', 'cart:a1', '1');
  expect(await clear('a')).toMatchObject({ outcome: 'ok', values: { DELETED: '50001' } });
  expect([cli('dbsize'), cli('-n', '2', 'dbsize')]).toEqual(['2', '1']);
  expect((await clear('a', `${url}/2`)).values).toEqual({ DELETED: '1' });
});

it('takes a pattern as text, and refuses an empty value', async () => {
  cli('mset', 'cart:a', '1', 'cart:*1', '1', 'cart:[a]', '1');
  expect((await clear('')).errorSummary).toMatch(/is empty/);
  for (const user of ['*', '[a]', '?']) await clear(user);
  expect(cli('keys', '*')).toBe('cart:a');
});

it('names a wrong password without showing it, and a missing permission', async () => {
  const wrong = await clear('a', url.replace('redis-pass', 'wrong-pass'));
  expect(wrong).toMatchObject({ outcome: 'failed', errorSummary: expect.stringContaining('WRONGPASS') });
  expect(JSON.stringify(wrong)).not.toContain('wrong-pass');
  cli('acl', 'setuser', 'reader', 'on', '>redis-pass', '~*', '+@all', '-unlink');
  cli('set', 'cart:a', '1');
  const denied = await clear('a', url.replace('//:', '//reader:'));
  expect(denied).toMatchObject({ outcome: 'failed', errorSummary: expect.stringContaining('NOPERM') });
});

it('refuses a cluster, and says when the server is down', async () => {
  const cluster = await startRedis('--cluster-enabled', 'yes', '--cluster-port', await freePort());
  const refused = await clear('a', cluster.url).finally(cluster.stop);
  expect(refused.errorSummary).toMatch(/Redis Cluster/);
  expect((await clear('a', cluster.url)).errorSummary).toMatch(/not available.*ECONNREFUSED/);
});
