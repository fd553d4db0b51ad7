import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MINUTE_MS } from '@dod/runtime';
import { startObservability } from '@dod/tools/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const OK = 'GET /cart 200 3 ms';
const FAILED = 'ERROR TypeError: Cannot read properties of undefined (password=planted-1)';
const ANSWERED = 'POST /checkout 500 4 ms';
const RELEASED_MINUTES_AGO = 50;

const folder = mkdtempSync(join(tmpdir(), 'dod-log-stores-'));
const now = Date.now();

/** The lines once a minute, between two ages in minutes, under the labels of both stores. */
const stored = (pod: string, lines: string[], from: number, to: number) =>
  Array.from({ length: from - to }, (_, at) => new Date(now - (from - at) * MINUTE_MS)).flatMap((at) =>
    lines.map((line) => ({
      at,
      line,
      labels: {
        namespace: 'shop',
        pod,
        container: 'app',
        'kubernetes.namespace': 'shop',
        'kubernetes.pod.name': pod,
        'kubernetes.container.name': 'app',
      },
    })),
  );

let cluster: Kubernetes;
let stores: Awaited<ReturnType<typeof startObservability>>;
beforeAll(async () => {
  cluster = await startKubernetes();
  for (const name of ['cart', 'till']) {
    cluster.deploy({ namespace: 'shop', name }, 24 * 60);
    cluster.deploy({ namespace: 'shop', name, image: `${name}:2` }, RELEASED_MINUTES_AGO);
  }
  const latest = stored('', [OK, FAILED, ANSWERED], 20, 0).map(({ at, line }) => `${at.toISOString()} ${line}`);
  for (const { metadata } of cluster.list('Pod', 'shop')) cluster.logs.set(`shop/${metadata.name}`, latest.join('\n'));
  stores = await startObservability([
    ...stored('cart-5f6b7c8d9-x2v8k', [OK], 200, RELEASED_MINUTES_AGO),
    ...stored('cart-7d9c8b6f5-x2v8k', [OK, FAILED, ANSWERED], RELEASED_MINUTES_AGO - 1, 0),
    // Another workload, whose name begins the same.
    ...stored('cart-admin-5f6b7c8d9-x2v8k', [FAILED], 200, 0),
    ...stored('till-5f6b7c8d9-x2v8k', [OK, FAILED, ANSWERED], 400, 0),
  ]);
});
afterAll(async () => {
  await Promise.all([cluster.stop(), stores.stop()]);
  rmSync(folder, { recursive: true });
});

describe.each(['loki', 'elasticsearch'] as const)('a diagnosis with %s', (store) => {
  const [config, recording] = [join(folder, `${store}.yaml`), join(folder, `${store}.json`)];
  const diagnose = async (...args: string[]) =>
    JSON.parse((await runDod(['diagnose', '--json', ...args], { env: { KUBECONFIG: cluster.kubeconfig } })).stdout);
  beforeAll(() => writeFileSync(config, JSON.stringify({ [store]: stores.config[store] })));

  it('blames a release only for an error that the pods before it did not log, and replays the same', async () => {
    const live = await diagnose('-n', 'shop', '--config', config, '--record', recording);
    expect(live).toMatchObject({ status: 'completed', limitations: [] });
    const findingOf = (name: string) => live.findings.find(({ resource }) => resource.name === name);
    expect(findingOf('cart')).toMatchObject({
      rootCause: expect.stringContaining('It began with revision 2'),
      fix: [{ type: 'rollback', toRevision: 1 }],
    });
    expect(findingOf('till')).toMatchObject({ rootCause: expect.not.stringContaining('revision'), fix: [] });

    const asked = stores.requests.length;
    expect(await diagnose('--from', recording)).toEqual(live);
    expect(stores.requests).toHaveLength(asked);
    expect(readFileSync(recording, 'utf8')).not.toContain('planted');
  });

  it('still names the error when the store fails, and says that it did, also in a replay', async () => {
    stores.state.answer = [503, 'no healthy node'];
    const live = await diagnose('deploy/cart', '-n', 'shop', '--config', config, '--record', recording);
    stores.state.answer = undefined;
    expect(live).toMatchObject({
      status: 'partial',
      findings: [{ cause: 'app-error' }],
      limitations: [expect.stringMatching(/log store.*503/)],
    });
    expect(await diagnose('--from', recording)).toEqual(live);
  });
});
