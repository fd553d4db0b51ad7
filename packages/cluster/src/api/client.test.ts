import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { createKubeApiClient } from './client.ts';

it('repeats a read that is told to wait, but not for ever, and never a write', async () => {
  const seen: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    const isBusy = url !== '/brief' || !seen.includes(url);
    seen.push(url);
    response.writeHead(isBusy ? 429 : 200, { 'retry-after': url === '/long' ? '60' : '0' }).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'dod-client-'));
  const kubeconfig = join(folder, 'kubeconfig');
  const cluster = { server: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      'current-context': 'c',
      clusters: [{ name: 'c', cluster }],
      users: [],
      contexts: [{ name: 'c', context: { cluster: 'c' } }],
    }),
  );
  const api = createKubeApiClient({ kubeconfig });
  try {
    expect(await api.get('/brief')).toEqual({});
    await expect(api.get('/always')).rejects.toThrow('unavailable');
    await expect(api.get('/long')).rejects.toThrow('unavailable');
    await expect(api.write({ method: 'POST', path: '/write' })).rejects.toThrow('unavailable');
    expect(seen).toEqual(['/brief', '/brief', ...Array(4).fill('/always'), '/long', '/write']);
  } finally {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  }
});
