// The chart on a real API server, and what its service accounts can do there. Its own pods are not started.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SERVICE_NAMES } from '@dod/cli';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { runDod, type System, startSystem } from '../harness/index.ts';
import { proposePlan } from '../harness/plans.ts';
import { HEALTHY_SCRIPT, inNamespace, kubeconfig, kubectl, waitFor, workload } from '../lab/cluster.ts';
import { CHART, helm } from '../lab/helm.ts';

const TEST_TIMEOUT_MS = 240_000;
const home = `dod-test-${randomBytes(4).toString('hex')}`;
const folder = mkdtempSync(join(tmpdir(), 'dod-chart-'));
const RELEASE = ['--kubeconfig', kubeconfig, '--namespace', home, 'dod'];
const VALUES = { defaults: { replicas: 0 }, ingress: { enabled: true, host: 'dod.example.com' } };
let system: System;

const kubeconfigOf = (service: string) => join(folder, service);
/** Of two --kubeconfig flags, the later counts. */
const kubectlAs = (service: string, ...args: string[]) => kubectl(['--kubeconfig', kubeconfigOf(service), ...args]);

beforeAll(async () => {
  await kubectl(['create', 'namespace', home]);
  await kubectl(['label', 'namespace', home, 'pod-security.kubernetes.io/enforce=restricted']);
  await helm(['install', ...RELEASE, CHART, '--no-hooks'], VALUES);
  const admin = JSON.parse(await kubectl(['config', 'view', '--minify', '--flatten', '-o', 'json']));
  for (const service of ['diagnose', 'executor', 'console']) {
    const token = (await kubectl(['-n', home, 'create', 'token', `dod-${service}`])).trim();
    const users = [{ name: admin.users[0].name, user: { token } }];
    writeFileSync(kubeconfigOf(service), JSON.stringify({ ...admin, users }));
  }
  const config = { verification: { stable_for: '0s' } };
  system = await startSystem({ config, services: ['executor'], kubeconfig: kubeconfigOf('executor') });
}, TEST_TIMEOUT_MS);
afterAll(async () => {
  await system?.stop();
  await helm(['uninstall', ...RELEASE, '--no-hooks']);
  await kubectl(['delete', 'namespace', home, '--wait=false']);
  rmSync(folder, { recursive: true });
}, TEST_TIMEOUT_MS);

it('has pods that the restricted security standard admits', async () => {
  const { items } = JSON.parse(await kubectl(['-n', home, 'get', 'deployments', '-o', 'json']));
  const pods = items.map(({ metadata: { name }, spec }) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name },
    spec: spec.template.spec,
  }));
  const list = { apiVersion: 'v1', kind: 'List', items: pods };
  const admitted = await kubectl(['-n', home, 'create', '--dry-run=server', '-o', 'name', '-f', '-'], list);
  expect(admitted.trim().split('\n')).toEqual(SERVICE_NAMES.map((name) => `pod/dod-${name}`).sort());
});

it(
  "diagnoses with diagnose's account, which can neither write nor read a Secret",
  () =>
    inNamespace(async (namespace) => {
      await namespace.kubectl(['create', 'secret', 'generic', 'db', '--from-literal=password=x']);
      await namespace.apply(workload('cart', { script: 'echo "panic: no such table"; exit 2' }));
      const { metadata: pod } = await namespace.podWhere('cart', ({ restartCount }) => restartCount > 0);

      const report = await waitFor('a finding that quotes the log', async () => {
        const env = { KUBECONFIG: kubeconfigOf('diagnose') };
        const { stdout } = await runDod(['diagnose', '-n', namespace.name, '--json'], { env });
        return stdout.includes('no such table') && JSON.parse(stdout);
      });
      expect(report).toMatchObject({ status: 'completed', findings: [{ cause: 'app-error' }] });

      const refuses = (service: string, command: string) =>
        expect(kubectlAs(service, '-n', namespace.name, ...command.split(' '))).rejects.toThrow(/forbidden/i);
      for (const service of ['diagnose', 'executor', 'console']) {
        await refuses(service, 'get secrets');
        await refuses(service, 'get secret db');
        await refuses(service, 'create configmap new');
      }
      await refuses('diagnose', `delete pod ${pod.name}`);
      await refuses('console', 'get pods');
      // kubectl reads before it patches, so ask the API server itself.
      const granted = await kubectlAs('diagnose', '-n', namespace.name, 'auth', 'can-i', '--list', '--no-headers');
      const beyondReading = granted.split('\n').filter((line) => /\S/.test(line) && !/\[(?:get|list)\]\s*$/.test(line));
      expect(beyondReading.filter((line) => !line.startsWith('selfsubject'))).toEqual([]);
    }),
  TEST_TIMEOUT_MS,
);

async function run(action: object) {
  const plan = await proposePlan(system, [action]);
  await plan.approve();
  expect(await waitFor('the end of the run', () => plan.ended())).toMatchObject({ status: 'verified' });
}

it(
  "does the actions with the executor's account",
  () =>
    inNamespace(async (namespace) => {
      const target = { kind: 'Deployment', namespace: namespace.name, name: 'web' };
      for (const script of [HEALTHY_SCRIPT, `echo second; ${HEALTHY_SCRIPT}`]) {
        await namespace.apply(workload('web', { script }), workload('db', { kind: 'StatefulSet', script }));
        await Promise.all([namespace.rolledOut('deployment/web'), namespace.rolledOut('statefulset/db')]);
      }
      await Promise.all([
        run({ type: 'rollback', target, toRevision: 1 }),
        run({ type: 'rollback', target: { ...target, kind: 'StatefulSet', name: 'db' }, toRevision: 1 }),
      ]);
      await Promise.all([
        run({ type: 'restart', target }),
        run({ type: 'delete_pod', target: { ...target, kind: 'Pod', name: 'db-0' } }),
      ]);
      await run({ type: 'set_resources', target, container: 'app', limits: { memory: '64Mi' } });
      await run({ type: 'scale', target, replicas: 2 });
      expect((await namespace.get('deployment', 'web')).spec.replicas).toBe(2);

      // A Node with no kubelet, tainted so that it takes no pods.
      const node = { kind: 'Node', name: namespace.name };
      const spec = { taints: [{ key: 'dod-test', effect: 'NoSchedule' }] };
      await kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Node', metadata: { name: node.name }, spec });
      await run({ type: 'cordon', target: node }).finally(() => kubectl(['delete', 'node', node.name]));
    }),
  TEST_TIMEOUT_MS,
);

it(
  'keeps the executor to rbac.changeNamespaces',
  () =>
    inNamespace(async (namespace) => {
      await helm(['upgrade', ...RELEASE, CHART, '--no-hooks'], {
        ...VALUES,
        rbac: { changeNamespaces: [namespace.name] },
      });
      const mayPatch = (name: string) =>
        kubectlAs('executor', '-n', name, 'auth', 'can-i', 'patch', 'deployments').catch(({ stdout }) => stdout);
      await waitFor('the narrower binding', async () => (await mayPatch(home)).startsWith('no'));
      expect(await mayPatch(namespace.name)).toBe('yes\n');
    }),
  TEST_TIMEOUT_MS,
);
