// One helm install, with dod-agent's own pod really running: an alert, an approved fix, a restart and an upgrade.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { findNatsProgram } from '@dod/servers/testing';
import { describe, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import {
  HEALTHY_SCRIPT,
  inNamespace,
  isLab,
  kubeconfig,
  kubectl,
  type Namespace,
  waitFor,
  workload,
} from '../lab/cluster.ts';
import { CHART, helm } from '../lab/helm.ts';

const run = promisify(execFile);
const resolvePath = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const REPOSITORY = 'registry.lab/dod-agent';

async function importImage() {
  const labFolder = dirname(kubeconfig);
  const root = await mkdtemp(join(labFolder, 'dod-'));
  await run(resolvePath('../lab/assemble-dod-root'), [
    root,
    process.execPath,
    await findNatsProgram(),
    resolvePath('../..'),
  ]);
  const env = { ...process.env, LAB_DIR: labFolder };
  await run(resolvePath('../lab/k8s-lab'), ['image', root, `${REPOSITORY}:1`, `${REPOSITORY}:2`], { env });
  await rm(root, { recursive: true });
}

/** The lab has no StorageClass. The kubelet treats a local volume as it would a cloud's disk. */
async function createVolume(namespace: Namespace) {
  const path = `/var/lib/${namespace.name}`;
  const pod = { volumes: [{ name: 'disk', hostPath: { path, type: 'DirectoryOrCreate' } }] };
  await namespace.apply(workload('cart', { pod, container: { volumeMounts: [{ name: 'disk', mountPath: '/disk' }] } }));
  await namespace.rolledOut('deployment/cart');
  const anyNode = { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'Exists' }] };
  const spec = {
    capacity: { storage: '20Gi' },
    accessModes: ['ReadWriteOnce'],
    local: { path },
    claimRef: { namespace: namespace.name, name: 'dod-data' },
    nodeAffinity: { required: { nodeSelectorTerms: [anyNode] } },
  };
  await namespace.apply({ apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name: namespace.name }, spec });
}

(isLab ? describe : describe.skip)('the single-pod installation', () => {
  it(
    'takes an alert to a verified fix, and keeps its record and tokens through a restart and an upgrade',
    () =>
      inNamespace(async (namespace) => {
        await Promise.all([importImage(), createVolume(namespace)]);
        await namespace.apply(workload('cart', { script: 'echo "FATAL: unknown flag --fast" >&2; exit 2' }));
        const release = ['--kubeconfig', kubeconfig, '--namespace', namespace.name, 'dod'];
        const install = async (tag: string) => {
          const config = { verification: { stable_for: '0s' } };
          const values = { image: { repository: REPOSITORY, tag }, postgres: {}, nats: {}, config };
          const notes = await helm(['upgrade', '--install', ...release, CHART], values);
          await namespace.rolledOut('deployment/dod-all');
          return notes;
        };
        const inPod = (...command: string[]) => namespace.kubectl(['exec', 'deployment/dod-all', '--', ...command]);
        const show = async () => JSON.parse(await inPod('dod', 'show', 'INC-1', '--json').catch(() => '{}'));
        const tokens = async () => (await namespace.get('secret', 'dod-agent')).data;

        try {
          const notes = await install('1');
          const { receivers } = parse(/<<EOF\n(.*)\nEOF/s.exec(notes)![1]!).alertmanager.config;
          const generated = await tokens();
          const token = atob(generated.DOD_INGEST_TOKEN);
          const labels = { alertname: 'KubePodCrashLooping', namespace: namespace.name, deployment: 'cart' };
          const startsAt = new Date();
          async function post(status: string) {
            const body = JSON.stringify({ alerts: [{ status, labels, startsAt }] });
            const request = JSON.stringify({ method: 'POST', headers: { authorization: `Bearer ${token}` }, body });
            const script =
              'fetch(process.argv[1], JSON.parse(process.argv[2])).then((r) => console.log(r.status), console.log)';
            const send = () => inPod('node', '-e', script, receivers[1].webhook_configs[0].url, request);
            await waitFor('the Service to take the alert', async () => (await send()).trim() === '202');
          }

          await namespace.podWhere('cart', ({ restartCount }) => restartCount > 1);
          await post('firing');
          await waitFor('a plan', async () => (await show()).plan);
          await inPod('dod', 'approve', 'INC-1', '--yes');
          await waitFor('the fix to be applied', async () => (await show()).clearBy);
          await post('resolved');
          await waitFor('the fix to be verified', async () => (await show()).resolution === 'verified');
          expect(JSON.stringify(await namespace.get('deployment', 'cart'))).toContain(HEALTHY_SCRIPT);
          expect(await namespace.kubectl(['logs', 'deployment/dod-all'])).not.toContain(token);

          await namespace.kubectl(['delete', 'pod', '-l', 'app.kubernetes.io/component=all', '--grace-period=1']);
          await waitFor('the record, after a restart', async () => (await show()).resolution === 'verified');
          await install('2');
          await waitFor('the record, after the upgrade', async () => (await show()).resolution === 'verified');
          expect(await tokens()).toEqual(generated);
        } finally {
          await helm(['uninstall', ...release]);
          await kubectl(['delete', 'persistentvolume', namespace.name, '--wait=false']);
        }
      }),
    420_000,
  );
});
