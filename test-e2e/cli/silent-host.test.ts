// Only the limit on connecting gives these messages. The longer limits on a whole request give others.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { runDod } from '../harness/dod-command.ts';
import { startSilentHost } from '../stand-ins/silent-host.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-silent-'));
const silent = await startSilentHost();
const { host } = silent;
afterAll(async () => {
  await silent.stop();
  rmSync(folder, { recursive: true });
});

it.concurrent("gives up on dod-agent's API at a host that drops packets", async () => {
  const { code, stderr } = await runDod(['incidents'], { env: { DOD_URL: `http://${host}`, DOD_TOKEN: 'token' } });
  expect([code, stderr]).toEqual([1, expect.stringContaining(`${host} (nothing answers at that address)`)]);
});

it.concurrent('gives up every read of a Kubernetes API at a host that drops packets', async () => {
  const kubeconfig = join(folder, 'kubeconfig');
  const clusters = [{ name: 'c', cluster: { server: `https://${host}` } }];
  writeFileSync(
    kubeconfig,
    JSON.stringify({ 'current-context': 'c', clusters, contexts: [{ name: 'c', context: { cluster: 'c' } }] }),
  );
  const { code, stdout } = await runDod(['diagnose', '-A', '--json', '--kubeconfig', kubeconfig]);
  expect([code, stdout]).toEqual([1, expect.stringContaining('nothing answers at that address')]);
  expect(stdout).not.toContain('no answer within');
});
