import { resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const RECORDING = resolve('test-e2e/faults/recordings/address-only-in-the-command.json.gz');

let cluster: Kubernetes;
beforeAll(async () => {
  cluster = await startKubernetes();
  const container = { env: [{ name: 'DB_PASSWORD', value: 'hunter2' }] };
  cluster.badRollout({
    namespace: 'shop',
    name: 'cart',
    container,
    logLine: 'panic: postgres://app:hunter2@db is gone',
  });
  cluster.deploy({ namespace: 'shop', name: 'web' }, 600);
});
afterAll(() => cluster.stop());

describe('dod diagnose', () => {
  const dod = (...args) => runDod(['diagnose', ...args], { env: { KUBECONFIG: cluster.kubeconfig } });

  it('prints the cause and the rollback, and exits with 0', async () => {
    const { code, stdout } = await dod('-n', 'shop');
    expect(code).toBe(0);
    expect(stdout).toContain('Deployment shop/cart: app-error');
    expect(stdout).toContain('kubectl rollout undo deployment/cart -n shop --to-revision=1');
    expect(stdout).not.toContain('hunter2');
    expect(cluster.requests.filter(({ method, path }) => method !== 'GET' || path.includes('secrets'))).toEqual([]);
  });

  it('never calls healthy what it could not read, or what is not there', async () => {
    const allow = cluster.forbid(({ path }) => path.endsWith('/pods'));
    const refused = await dod('deploy/web', '-n', 'shop', '--json').finally(allow);
    const reports = [refused, await dod('-n', 'shpo', '--json'), await runDod(['diagnose', '--json'])];
    expect(reports.map(({ stdout }) => JSON.parse(stdout))).toMatchObject(
      [/kubectl get pods -n shop.*forbidden/, /Namespace shpo was not found/, /set KUBECONFIG/].map((why) => ({
        status: 'partial',
        limitations: [expect.stringMatching(why)],
      })),
    );
  });

  it('exits with 1, and does not say that there are no faults, when it diagnosed nothing', async () => {
    const allow = cluster.forbid(({ path }) => path.includes('/namespaces/shop/'));
    const results = [
      await dod('-n', 'shop').finally(allow),
      await runDod(['diagnose', '--from', RECORDING, '-n', 'shpo']),
      await dod('deploy/crat', '-n', 'shop'),
      await dod('-n', 'shop', '-l', 'app=crat'),
      await runDod(['diagnose']),
    ];
    for (const { code, stdout } of results) {
      expect(code).toBe(1);
      expect(stdout).toContain('Nothing was diagnosed.');
    }
  });

  it("takes kubectl's arguments, and says what it read", async () => {
    const names = async (...args) => {
      const { stdout } = await runDod(['diagnose', '--kubeconfig', cluster.kubeconfig, '-o', 'json', ...args]);
      return JSON.parse(stdout).findings.map(({ resource }) => resource.name);
    };
    expect(await names('deployment', 'cart', '-n', 'default', '-n', 'shop')).toEqual(['cart']);
    expect(await names('-A', '-l', 'app in (db, cart)')).toEqual(['cart']);
    expect((await dod('-n', 'shop', '-l', 'app=web')).stdout).toMatch(
      /^Context stand-in, namespace shop\. Use -A.*\n\nNo faults found\./,
    );
  });

  it('refuses a kind that it does not know', async () => {
    expect(await dod('deplyoment/cart')).toMatchObject({ code: 1, stderr: expect.stringContaining('Deployment') });
  });
});
