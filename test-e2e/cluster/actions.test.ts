import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { type System, startSystem } from '../harness/index.ts';
import { type ProposedPlan, proposePlan } from '../harness/plans.ts';
import { HEALTHY_SCRIPT, inNamespace, kubeconfig, kubectl, waitFor, workload } from '../lab/cluster.ts';

const TEST_TIMEOUT_MS = 240_000;
let system: System;

beforeAll(async () => {
  system = await startSystem({ config: { verification: { stable_for: '4s' } }, services: ['executor'], kubeconfig });
});
afterAll(() => system.stop());

async function run(plan: ProposedPlan) {
  await plan.approve();
  return waitFor('the end of the run', () => plan.ended());
}

it.concurrent.each(['StatefulSet', 'DaemonSet'] as const)(
  'rolls a %s back from a revision that crashes',
  (kind) =>
    inNamespace(async (namespace) => {
      const target = { kind, namespace: namespace.name, name: 'db' };
      await namespace.apply(workload('db', { kind }));
      await namespace.podWhere('db', ({ ready }) => ready);
      const container = { env: [{ name: 'MODE', value: 'new' }], readinessProbe: { exec: { command: ['false'] } } };
      await namespace.apply(workload('db', { kind, script: 'exit 1', container }));
      await namespace.podWhere('db', ({ restartCount }) => restartCount > 0);

      const plan = await proposePlan(system, [{ type: 'rollback', target, toRevision: 1 }]);
      const { diff } = plan.previews[0]!;
      expect(diff).toContainEqual({
        path: 'spec.template.spec.containers[app].env[MODE].value',
        before: 'new',
        after: null,
      });
      expect(diff.some(({ path }) => path === 'Pod db-0')).toBe(kind === 'StatefulSet');
      expect((await namespace.get(kind, 'db')).metadata.generation).toBe(2);

      expect(await run(plan)).toMatchObject({ status: 'verified' });
      const [pod] = await namespace.pods('db');
      expect(pod.spec.containers[0].command).toContain(HEALTHY_SCRIPT);
      expect((await plan.journal()).some(({ followUp }) => followUp)).toBe(kind === 'StatefulSet');
    }),
  TEST_TIMEOUT_MS,
);

it.concurrent(
  'restarts, scales and deletes a pod, within a disruption budget',
  () =>
    inNamespace(async (namespace) => {
      const target = { kind: 'Deployment', namespace: namespace.name, name: 'web' };
      const names = async () =>
        (await namespace.pods('web')).filter((pod) => !pod.metadata.deletionTimestamp).map((pod) => pod.metadata.name);
      const spec = { minAvailable: 1, selector: { matchLabels: { app: 'web' } } };
      await namespace.apply(workload('web'), {
        apiVersion: 'policy/v1',
        kind: 'PodDisruptionBudget',
        metadata: { name: 'web' },
        spec,
      });
      await namespace.rolledOut('deployment/web');
      const [first] = await names();

      expect(await run(await proposePlan(system, [{ type: 'restart', target }]))).toMatchObject({ status: 'verified' });
      const [second] = await names();
      expect(second).not.toBe(first);

      const deletion = [{ type: 'delete_pod', target: { ...target, kind: 'Pod', name: second } }];
      await expect(proposePlan(system, deletion)).rejects.toMatchObject({
        name: 'Refusal',
        message: expect.stringContaining('disruption budget'),
      });
      expect(await run(await proposePlan(system, [{ type: 'scale', target, replicas: 2 }]))).toMatchObject({
        status: 'verified',
      });

      const plan = await proposePlan(system, deletion);
      expect(await names()).toContain(second);
      expect(await run(plan)).toMatchObject({ status: 'verified' });
      expect(await names()).toEqual([expect.not.stringMatching(second), expect.not.stringMatching(second)]);
    }),
  TEST_TIMEOUT_MS,
);

it.concurrent(
  'lets the API server judge new resources',
  () =>
    inNamespace(async (namespace) => {
      const resources = { requests: { memory: '32Mi' }, limits: { memory: '1Gi' } };
      await namespace.apply(workload('api', { replicas: 0, container: { resources } }));
      const target = { kind: 'Deployment', namespace: namespace.name, name: 'api' };
      const limit = (memory) =>
        proposePlan(system, [{ type: 'set_resources', target, container: 'app', limits: { memory } }]);
      await expect(limit('16Mi')).rejects.toMatchObject({
        name: 'Refusal',
        message: expect.stringContaining('less than or equal to memory limit'),
      });
      await expect(limit('1024Mi')).rejects.toThrow('would change nothing');
    }),
  TEST_TIMEOUT_MS,
);

it.concurrent(
  'fails early on a revision whose image has gone, and undoes the rollback',
  () =>
    inNamespace(async (namespace) => {
      await namespace.apply(workload('shop', { container: { image: 'gone:1', imagePullPolicy: 'Never' } }));
      await namespace.podWhere('shop', ({ state }) => state.waiting);
      await namespace.apply(workload('shop', { container: { imagePullPolicy: 'IfNotPresent' } }));
      await namespace.rolledOut('deployment/shop');
      const before = await namespace.get('deployment', 'shop');

      const target = { kind: 'Deployment', namespace: namespace.name, name: 'shop' };
      const plan = await proposePlan(system, [{ type: 'rollback', target, toRevision: 1 }]);
      expect(await run(plan)).toMatchObject({
        status: 'failed',
        reason: expect.stringContaining('cannot pull gone:1'),
      });
      expect(await run(await plan.proposeUndo())).toMatchObject({ status: 'undone' });
      // The old pod had kept running, so the undo also restarts it.
      expect((await namespace.get('deployment', 'shop')).spec.template.spec).toEqual(before.spec.template.spec);
    }),
  TEST_TIMEOUT_MS,
);

it.concurrent(
  'cordons a node, and undoes that',
  () =>
    inNamespace(async ({ name }) => {
      // A Node with no kubelet, tainted so that it takes no pods from the other tests.
      const spec = { taints: [{ key: 'dod-test', effect: 'NoSchedule' }] };
      await kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Node', metadata: { name }, spec });
      const cordoned = () => kubectl(['get', 'node', name, '-o', 'jsonpath={.spec.unschedulable}']);
      const target = { kind: 'Node', name };
      try {
        const plan = await proposePlan(system, [{ type: 'cordon', target }]);
        expect(plan.previews).toMatchObject([{ reduces: true, diff: [{ path: 'spec.unschedulable', after: 'true' }] }]);
        expect(await cordoned()).toBe('');
        expect(await run(plan)).toMatchObject({ status: 'verified' });
        expect(await cordoned()).toBe('true');

        const undo = await proposePlan(system, [{ type: 'uncordon', target }], { kind: 'undo' });
        expect(await run(undo)).toMatchObject({ status: 'undone' });
        expect(await cordoned()).toBe('');
      } finally {
        await kubectl(['delete', 'node', name]);
      }
    }),
  TEST_TIMEOUT_MS,
);
