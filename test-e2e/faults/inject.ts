// Runs a lab of its own, and injects faults into it. Faults add nodes and stop programs, so no other cluster will do.
import { execFileSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createKubeApiClient, type KubeApi } from '@dod/cluster';
import { SECOND_MS } from '@dod/runtime';
import { shopIn } from '../shop/index.ts';
import type { FaultNamespace } from './fault.ts';
import type { FaultCase } from './index.ts';

const LAB = fileURLToPath(new URL('../lab/k8s-lab', import.meta.url));
/** In the order in which they run: each reach, and how many such faults share the lab. */
const CONCURRENCY = new Map<FaultCase['reach'], number>([
  [undefined, 16],
  ['loads-node', 6],
  ['adds-nodes', 16],
  ['breaks-cluster', 1],
]);
const WAIT_TIMEOUT_MS = 200 * SECOND_MS;
const CLUSTER_WIDE = new Set(['Node', 'PersistentVolume', 'StorageClass', 'RuntimeClass']);

export interface Lab {
  api: KubeApi;
  kubeconfig: string;
}

const folder = process.env.LAB_DIR ?? join(tmpdir(), 'dod-fault-lab');
const env = { LAB_PORT: '16444', ...process.env, LAB_DIR: folder };
const runLabCommand = (...args: string[]) => execFileSync(LAB, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });

/** Starts the lab, and takes it down when this process ends. */
export function startLab(): Lab {
  process.once('exit', () => runLabCommand('down'));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  runLabCommand('up');
  const kubeconfig = join(folder, 'kubeconfig');
  process.env.PATH = execFileSync('bash', ['-c', 'eval "$("$0" env)"; printf %s "$PATH"', LAB], { env }).toString();
  process.env.DOD_TEST_KUBECONFIG = kubeconfig;
  return { api: createKubeApiClient({ kubeconfig }), kubeconfig };
}

/** Injects a fault, calls `inspect` once the fault shows, and then removes it. */
export async function withFault<T>(
  { api, kubeconfig }: Lab,
  { namespace, steps }: FaultCase,
  inspect: () => Promise<T>,
): Promise<T> {
  const { kubectl, waitFor } = await import('../lab/cluster.ts');
  const run = (args: string[], input?: object) =>
    kubectl(['-n', namespace, ...args.map((one) => one.replaceAll('{ns}', namespace))], input);
  const undo: (() => unknown)[] = [];
  const lab: FaultNamespace = {
    shop: shopIn(kubeconfig, namespace),
    kubectl: run,
    apply(items: any[]) {
      const names = items.filter(({ kind }) => CLUSTER_WIDE.has(kind)).map((one) => `${one.kind}/${one.metadata.name}`);
      if (names.length > 0) undo.push(() => run(['delete', '--wait=false', ...names]));
      // A manifest may name a namespace of its own, which -n would contradict.
      const placed = items.map((item) => ({ ...item, metadata: { namespace, ...item.metadata } }));
      return kubectl(['apply', '--validate=false', '--openapi-patch=false', '-f', '-'], {
        apiVersion: 'v1',
        kind: 'List',
        items: placed,
      });
    },
    list: (plural) => api.list(`/api/v1/namespaces/${namespace}/${plural}`),
    log: (pod) => api.text(`/api/v1/namespaces/${namespace}/pods/${pod}/log`).catch(() => ''),
    waitUntil: (what, test) => waitFor(what, test, WAIT_TIMEOUT_MS),
    repeat(work) {
      const timer = setInterval(() => void work().catch(console.error), 10 * SECOND_MS);
      undo.push(() => clearInterval(timer));
    },
    freeze(program) {
      runLabCommand('signal', 'STOP', program);
      undo.push(() => runLabCommand('signal', 'CONT', program));
    },
  };

  await api.write({ method: 'POST', path: '/api/v1/namespaces', body: { metadata: { name: namespace } } });
  try {
    await lab.waitUntil('the default service account', async () => (await lab.list('serviceaccounts')).length > 0);
    for (const step of steps) await (Array.isArray(step) ? lab.apply(step) : step(lab));
    return await inspect();
  } finally {
    await api.write({ method: 'DELETE', path: `/api/v1/namespaces/${namespace}` });
    for (const step of undo.reverse()) await step();
  }
}

/** Calls `work` for each case, on as many at once as can share the lab. */
export async function forEachFault(cases: FaultCase[], work: (one: FaultCase) => Promise<void>): Promise<void> {
  for (const [reach, length] of CONCURRENCY) {
    const queue = cases.filter((one) => one.reach === reach).values();
    const worker = async () => {
      for (const one of queue) await work(one);
    };
    await Promise.all(Array.from({ length }, worker));
  }
}
