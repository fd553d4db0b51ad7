// What the tests in ../cluster use to arrange and watch the real cluster.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

export { HEALTHY_SCRIPT, TEST_IMAGE, type WorkloadOptions, workload } from './workload.ts';

if (!process.env.DOD_TEST_KUBECONFIG) throw new Error('Run the cluster tests with: npm run test:cluster');

export const kubeconfig = process.env.DOD_TEST_KUBECONFIG;
/** False on a disposable cluster that the user named. */
export const isLab = existsSync(join(dirname(kubeconfig), '.k8s-lab'));

export async function kubectl(args: string[], input?: object) {
  const running = promisify(execFile)('kubectl', ['--kubeconfig', kubeconfig, '--cache-dir', '', ...args]);
  running.child.stdin!.end(input && JSON.stringify(input));
  return (await running).stdout;
}

/** Polls until `look` gives something truthy, and returns that. The timeout is long, since real pods are slow. */
export async function waitFor<T>(what: string, look: () => Promise<T>, timeoutMs = 150_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(1000)) {
    const seen = await look();
    if (seen) return seen;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

/** Runs `test` in a namespace of its own, which is deleted afterwards. */
export async function inNamespace(test: (namespace: Namespace) => Promise<void>) {
  const name = `dod-test-${randomBytes(4).toString('hex')}`;
  await kubectl(['create', 'namespace', name]);
  try {
    await test(namespaceNamed(name));
  } finally {
    await kubectl(['delete', 'namespace', name, '--wait=false']);
  }
}

export type Namespace = ReturnType<typeof namespaceNamed>;

function namespaceNamed(name: string) {
  const run = (args: string[], input?: object) => kubectl(['--namespace', name, ...args], input);
  const get = async (...what: string[]): Promise<any> => JSON.parse(await run(['get', ...what, '-o', 'json']));
  const pods = async (app: string): Promise<any[]> => (await get('pods', '-l', `app=${app}`)).items;
  return {
    name,
    kubectl: run,
    get,
    pods,
    apply: (...items: object[]) => run(['apply', '-f', '-'], { apiVersion: 'v1', kind: 'List', items }),
    /** `what` is as kubectl takes it, such as `deployment/cart`. */
    rolledOut: (what: string) => run(['rollout', 'status', what, '--timeout=150s']),
    /** Waits for a pod of `app` with a container whose status passes `test`, and returns the pod. */
    podWhere: (app: string, test: (containerStatus: any) => unknown) =>
      waitFor(`a container of ${app} in the expected state`, async () =>
        (await pods(app)).find(({ status }) =>
          [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])].some(test),
        ),
      ),
  };
}
