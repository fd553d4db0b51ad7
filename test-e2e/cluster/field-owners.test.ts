// Helm 4 and kubectl's server-side apply must still work, with no flag, after each of our writes.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { type System, startSystem } from '../harness/index.ts';
import { proposePlan } from '../harness/plans.ts';
import { HEALTHY_SCRIPT, inNamespace, kubeconfig, kubectl, type Namespace, waitFor, workload } from '../lab/cluster.ts';
import { CHART, helm } from '../lab/helm.ts';

const TEST_TIMEOUT_MS = 300_000;
const folder = mkdtempSync(join(tmpdir(), 'dod-owners-'));
const chart = join(folder, 'web');
const verification = { stable_for: '0s', timeout: '100s' };
let system: System;

/** The program reads its configuration once, and exits unless that says ok. */
const DEPLOYMENT = workload('web', {
  script: `grep -qx ok /config/mode || exit 1; ${HEALTHY_SCRIPT}`,
  container: {
    env: [{ name: '{{ .Values.variable }}', value: 'on' }],
    resources: { limits: { memory: '64Mi' } },
    readinessProbe: { exec: { command: ['pidof', 'sleep'] }, periodSeconds: 1, timeoutSeconds: 10 },
    volumeMounts: [{ name: 'config', mountPath: '/config' }],
  },
  pod: { volumes: [{ name: 'config', configMap: { name: 'web' } }] },
});

beforeAll(async () => {
  const deployment = structuredClone(DEPLOYMENT);
  Object.assign(deployment.spec.template.metadata, {
    annotations: { 'checksum/config': '{{ sha256sum .Values.mode }}' },
  });
  const files = {
    'Chart.yaml': { apiVersion: 'v2', name: 'web', version: '1.0.0' },
    'values.yaml': { mode: 'ok', variable: 'FIRST' },
    'templates/deployment.yaml': deployment,
    'templates/config.yaml': {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'web' },
      data: { mode: '{{ .Values.mode }}' },
    },
    'templates/secret.yaml': {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'web' },
      stringData: { word: 'sesame-{{ .Values.mode }}' },
    },
  };
  mkdirSync(join(chart, 'templates'), { recursive: true });
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(chart, name), JSON.stringify(content, null, 2));
  system = await startSystem({ config: { verification }, services: ['executor'], kubeconfig });
});
afterAll(async () => {
  await system.stop();
  rmSync(folder, { recursive: true });
});

const helmIn = ({ name }: Namespace, ...args: string[]) => helm(['--kubeconfig', kubeconfig, '-n', name, ...args]);
const upgrade = (namespace: Namespace, values: string) =>
  helmIn(namespace, 'upgrade', '--install', 'web', chart, '--set', values);
const targetIn = ({ name }: Namespace, kind = 'Deployment') => ({ kind, namespace: name, name: 'web' });
const containerIn = async (namespace: Namespace) =>
  (await namespace.get('deployment', 'web')).spec.template.spec.containers[0];

async function run(actions: object[], on = system) {
  const plan = await proposePlan(on, actions);
  await plan.approve();
  return { ...(await waitFor('the end of the run', () => plan.ended())), previews: plan.previews };
}

/** One upgrade breaks the ConfigMap. The old pod goes on running, and is returned. */
async function breakConfig(namespace: Namespace) {
  await upgrade(namespace, 'mode=ok');
  const old = await namespace.podWhere('web', ({ ready }) => ready);
  await upgrade(namespace, 'mode=broken,variable=SECOND');
  await namespace.podWhere('web', ({ restartCount }) => restartCount > 0);
  return old;
}

const editsIn = (namespace: Namespace) => [
  { type: 'scale', target: targetIn(namespace), replicas: 2 },
  { type: 'set_resources', target: targetIn(namespace), container: 'app', limits: { memory: '96Mi' } },
  { type: 'update_config', target: targetIn(namespace, 'ConfigMap'), data: { mode: 'ok\n# edited' } },
];

it.concurrent(
  "leaves Helm's upgrade and rollback working",
  () =>
    inNamespace(async (namespace) => {
      const rollback = (toRevision: number) => run([{ type: 'rollback', target: targetIn(namespace), toRevision }]);
      await upgrade(namespace, 'variable=FIRST');
      await namespace.rolledOut('deployment/web');
      await upgrade(namespace, 'variable=SECOND');
      await namespace.rolledOut('deployment/web');

      expect(await rollback(1)).toMatchObject({ status: 'verified' });
      expect(await run(editsIn(namespace))).toMatchObject({ status: 'verified' });
      await upgrade(namespace, 'variable=THIRD');
      // What only the restored revision had is gone again.
      expect(await containerIn(namespace)).toMatchObject({
        env: [{ name: 'THIRD' }],
        resources: { limits: { memory: '64Mi' } },
      });

      const restart = { type: 'restart', target: targetIn(namespace) };
      expect(await run([...editsIn(namespace), restart])).toMatchObject({ status: 'verified' });
      await helmIn(namespace, 'rollback', 'web', '2');
      expect((await namespace.get('deployment', 'web')).spec.replicas).toBe(1);
      expect((await namespace.get('configmap', 'web')).data).toEqual({ mode: 'ok' });
    }),
  TEST_TIMEOUT_MS,
);

it.concurrent(
  'leaves kubectl apply --server-side working',
  () =>
    inNamespace(async (namespace) => {
      const config = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'web' }, data: { mode: 'ok' } };
      const apply = (version: string) => {
        const container = { env: [{ name: 'VERSION', value: version }], resources: { limits: { memory: '64Mi' } } };
        const items = [config, workload('web', { container })];
        return namespace.kubectl(['apply', '--server-side', '-f', '-'], { apiVersion: 'v1', kind: 'List', items });
      };
      for (const version of ['1', '2']) {
        await apply(version);
        await namespace.rolledOut('deployment/web');
      }
      const rollback = { type: 'rollback', target: targetIn(namespace), toRevision: 1 };
      expect(await run([rollback])).toMatchObject({ status: 'verified' });
      expect(await run(editsIn(namespace))).toMatchObject({ status: 'verified' });

      await apply('3');
      expect((await containerIn(namespace)).env).toEqual([{ name: 'VERSION', value: '3' }]);
      expect((await namespace.get('configmap', 'web')).data).toEqual({ mode: 'ok' });
    }),
  TEST_TIMEOUT_MS,
);

it.concurrent(
  'does not verify a rollback on the old pod when its replacement cannot start',
  () =>
    inNamespace(async (namespace) => {
      const old = await breakConfig(namespace);
      const target = targetIn(namespace);
      await expect(proposePlan(system, [{ type: 'helm_rollback', target, release: 'web' }])).rejects.toThrow(
        `helm rollback web -n ${namespace.name}`,
      );

      const { status, reason, previews } = await run([{ type: 'rollback', target, toRevision: 1 }]);
      expect([status, reason]).toEqual(['failed', expect.stringContaining('exit code 1')]);
      expect(previews[0]!.diff).toContainEqual(expect.objectContaining({ after: 'not restored by this rollback' }));
      expect(previews[0]!.overwrittenBy[0]!.sourceChange).toContain(`helm rollback web -n ${namespace.name}`);
      expect((await namespace.get('pod', old.metadata.name)).status.containerStatuses[0].ready).toBe(true);
      await helmIn(namespace, 'rollback', 'web');
    }),
  TEST_TIMEOUT_MS,
);

// Jest refuses the import of a service while tests run concurrently and one of them has ended.
it(
  "rolls a release back with its configuration, under the chart's permissions",
  () =>
    inNamespace((home) =>
      inNamespace(async (namespace) => {
        const rbac = { helmRollback: true, changeNamespaces: [namespace.name] };
        const release = ['--kubeconfig', kubeconfig, '-n', home.name, 'dod'];
        await helm(['install', ...release, CHART, '--no-hooks'], { defaults: { replicas: 0 }, rbac });
        expect((await home.get('configmap', 'dod-config')).data['dod.yaml']).toContain('enable_helm_rollback: true');
        const admin = JSON.parse(await kubectl(['config', 'view', '--minify', '--flatten', '-o', 'json']));
        const token = (await home.kubectl(['create', 'token', 'dod-executor'])).trim();
        const file = join(folder, 'kubeconfig');
        writeFileSync(file, JSON.stringify({ ...admin, users: [{ name: admin.users[0].name, user: { token } }] }));
        const config = { verification, features: { enable_helm_rollback: true } };
        const granted = await startSystem({ config, services: ['executor'], kubeconfig: file });
        try {
          const old = await breakConfig(namespace);
          const action = { type: 'helm_rollback', target: targetIn(namespace), release: 'web' };
          const { status, reason, previews } = await run([action], granted);
          expect({ status, reason }).toMatchObject({ status: 'verified' });
          expect(previews[0]!.diff).toContainEqual({ path: 'ConfigMap web data.mode', before: 'broken', after: 'ok' });
          expect(JSON.stringify(previews)).not.toContain('sesame');
          expect((await namespace.get('configmap', 'web')).data).toEqual({ mode: 'ok' });
          const running = (await namespace.pods('web')).filter(({ metadata }) => !metadata.deletionTimestamp);
          expect(running.map(({ metadata }) => metadata.uid)).toEqual([expect.not.stringMatching(old.metadata.uid)]);
          await upgrade(namespace, 'variable=THIRD');
        } finally {
          await granted.stop();
          await helm(['uninstall', ...release, '--no-hooks']);
        }
      }),
    ),
  TEST_TIMEOUT_MS,
);

it(
  'refuses at once to evict a pod that is under two disruption budgets',
  () =>
    inNamespace(async (namespace) => {
      const spec = { maxUnavailable: 1, selector: { matchLabels: { app: 'web' } } };
      const budget = (name: string) => ({
        apiVersion: 'policy/v1',
        kind: 'PodDisruptionBudget',
        metadata: { name },
        spec,
      });
      await namespace.apply(workload('web'), budget('one'), budget('two'));
      const { metadata } = await namespace.podWhere('web', ({ ready }) => ready);
      const target = { ...targetIn(namespace, 'Pod'), name: metadata.name };
      await expect(proposePlan(system, [{ type: 'delete_pod', target }])).rejects.toMatchObject({
        name: 'Refusal',
        message: expect.stringContaining('more than one disruption budget'),
      });
    }),
  TEST_TIMEOUT_MS,
);
