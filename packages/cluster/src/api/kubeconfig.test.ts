import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { createKubeHttpTransport } from './http-transport.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-kubeconfig-'));
const kubeconfig = join(folder, 'config');
let refusedToken = '';
const server = createServer(({ url, headers, headersDistinct }, response) => {
  response.statusCode = headers.authorization === `Bearer ${refusedToken}` ? 401 : 200;
  response.end(JSON.stringify({ url, ...headers, groups: headersDistinct['impersonate-group'] }));
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => {
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

function writeKubeconfig(user, current = 'a', encoding = 'utf8') {
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const config = {
    'current-context': current,
    clusters: ['a', 'b'].map((name) => ({ name, cluster: { server: `${url}/${name}` } })),
    contexts: ['a', 'b'].map((name) => ({ name, context: { cluster: name, user: 'u' } })),
    users: [{ name: 'u', user }],
  };
  writeFileSync(kubeconfig, `\uFEFF${JSON.stringify(config)}`, encoding);
}
const get = async (transport) => (await transport.send({ method: 'GET', path: '/x' })).json();

it('reads a UTF-16 file, a token file beside it, and whom to impersonate', async () => {
  writeFileSync(join(folder, 'token'), 'one\n');
  writeKubeconfig({ tokenFile: 'token', as: 'sre', 'as-groups': ['x', 'y'] }, 'a', 'utf16le');
  const transport = createKubeHttpTransport({ kubeconfig });
  expect(await get(transport)).toMatchObject({
    authorization: 'Bearer one',
    'impersonate-user': 'sre',
    groups: ['x', 'y'],
  });
  writeFileSync(join(folder, 'token'), 'two\n');
  expect(await get(transport)).toMatchObject({ authorization: 'Bearer two' });
});

it('takes new credentials from a rewritten file, but stays on its cluster', async () => {
  writeKubeconfig({ token: 'old' });
  const transport = createKubeHttpTransport({ kubeconfig });
  await get(transport);
  writeKubeconfig({ token: 'rotated' }, 'b');
  expect(await get(transport)).toMatchObject({ url: '/a/x', authorization: 'Bearer rotated' });
});

it('runs a plug-in beside the file once, and again after a 401', async () => {
  const script = `#!/bin/sh
cd "$(dirname "$0")" && echo "$KUBERNETES_EXEC_INFO" >> runs
echo "{\\"status\\": {\\"token\\": \\"t$(grep -c . runs)\\"}}"`;
  writeFileSync(join(folder, 'plugin'), script, { mode: 0o755 });
  writeKubeconfig({ exec: { apiVersion: 'client.authentication.k8s.io/v1', command: './plugin' } });
  const transport = createKubeHttpTransport({ kubeconfig });
  await get(transport);
  expect(await get(transport)).toMatchObject({ authorization: 'Bearer t1' });
  expect(JSON.parse(readFileSync(join(folder, 'runs'), 'utf8'))).toMatchObject({ spec: { interactive: false } });
  refusedToken = 't1';
  expect(await get(transport)).toMatchObject({ authorization: 'Bearer t2' });
});
