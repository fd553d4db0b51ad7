import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-sources-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content, { mode: 0o644 });
  return join(folder, name);
}

const reportOf = async (args: string[], env = {}) =>
  JSON.parse((await runDod(['diagnose', '--json', ...args], { env })).stdout);

describe('recordings', () => {
  it('replay to the same report, are private, and hold no secret', async () => {
    const cluster = await startKubernetes();
    const namespace = 'shop';
    cluster.badRollout({
      namespace,
      name: 'cart',
      container: {
        args: ['--password', 'planted-1'],
        env: [
          { name: 'DB_PASSWORD', value: 'planted-2' },
          { name: 'SETTINGS', valueFrom: { configMapKeyRef: { name: 'settings', key: 'url' } } },
        ],
      },
      logLine: 'panic: cannot parse postgres://app:planted-3@db',
    });
    cluster.patch('Deployment', namespace, 'cart', { metadata: { annotations: { note: 'planted-4' } } });
    cluster.put({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { namespace, name: 'settings' },
      data: { api_key: 'planted-5', url: 'x' },
    });
    const involvedObject = { kind: 'Deployment', namespace, name: 'cart' };
    cluster.put({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { namespace, name: 'e' },
      involvedObject,
      message: 'hook failed: token=planted-6',
    });

    const path = file('shop.json.gz', 'an earlier recording');
    const live = await reportOf(['deploy/cart', '-n', namespace, '--record', path], {
      KUBECONFIG: cluster.kubeconfig,
    }).finally(() => cluster.stop());
    expect(live.findings).toMatchObject([{ cause: 'app-error', fix: [{ type: 'rollback' }] }]);
    expect(await reportOf(['--from', path])).toEqual(live);
    expect(statSync(path).mode & 0o777).toBe(0o600);
    const text = gunzipSync(readFileSync(path)).toString();
    expect(text).toMatch(/hook failed/);
    expect(text).not.toContain('planted');
    expect(await reportOf(['--from', path, '-n', 'bank'])).toMatchObject({ status: 'partial', findings: [] });
  });

  it.each([
    ['is not JSON', () => 'NAME READY'],
    ['is wrong at "kubectl"', () => '{"items": []}'],
    ['is larger than 128 MB', () => Buffer.concat(Array(130).fill(gzipSync(Buffer.alloc(2 ** 20))))],
  ])('refuse a file that %s', async (why, content) => {
    expect(await runDod(['diagnose', '--from', file('bad', content())])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(why),
    });
  });
});
