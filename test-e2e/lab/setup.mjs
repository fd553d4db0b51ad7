// Gives the cluster tests a cluster: the disposable one that the user names, or else a lab of their own.
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const LAB = fileURLToPath(new URL('k8s-lab', import.meta.url));
const ALTERNATIVE = 'To use a disposable cluster instead, set DOD_TEST_KUBECONFIG and DOD_TEST_IMAGE.';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startLab() {
  const folder = mkdtempSync(join(tmpdir(), 'dod-lab-'));
  const env = { ...process.env, LAB_DIR: folder, LAB_PORT: String(await freePort()) };
  globalThis.stopLab = () => {
    execFileSync(LAB, ['down'], { env, stdio: 'inherit' });
    rmSync(folder, { recursive: true, force: true });
  };
  process.once('exit', globalThis.stopLab);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

  if (spawnSync(LAB, ['up'], { env, stdio: ['ignore', 'ignore', 'inherit'] }).status !== 0) {
    throw new Error(`The Kubernetes lab did not start. ${ALTERNATIVE}`);
  }
  process.env.PATH = execFileSync('bash', ['-c', 'eval "$("$0" env)"; printf %s "$PATH"', LAB], { env }).toString();
  process.env.DOD_TEST_KUBECONFIG = join(folder, 'kubeconfig');
  process.env.DOD_TEST_IMAGE = 'registry.lab/app:1';
}

export default async function setup() {
  // The cluster that this shell happens to point at may be production.
  delete process.env.KUBECONFIG;
  if (!process.env.DOD_TEST_KUBECONFIG) return startLab();
  if (!process.env.DOD_TEST_IMAGE) throw new Error('Set DOD_TEST_IMAGE to a busybox image that the cluster can run.');
  process.env.DOD_TEST_KUBECONFIG = resolve(process.env.DOD_TEST_KUBECONFIG);
}
