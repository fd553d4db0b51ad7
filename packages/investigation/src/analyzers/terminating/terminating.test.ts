import { expect, it } from '@jest/globals';
import { ago, deployment, firstFinding, listFindings, object, running } from '../../testing/builders.ts';

const deleted = (minutes, fields = {}) => ({ deleting: true, deleteBy: ago(minutes), ...fields });

it.each([
  ['finalizer-stuck', 1, 'example.com/hold'],
  [undefined, -0.4, 'example.com/hold'],
  [undefined, 1, 'batch.kubernetes.io/job-tracking'],
])('finds %s in a pod %d minutes past its deadline, with %s', async (cause, minutes, finalizer) => {
  expect((await firstFinding([object('Pod', 'a', deleted(minutes, { finalizers: [finalizer] }))]))?.cause).toBe(cause);
});

it('infers a finalizer that the source does not show, once the containers have ended', async () => {
  const pod = (state) => [object('Pod', 'a', deleted(5, { statuses: [{ name: 'api', state }] }))];
  expect((await firstFinding(pod({ is: 'terminated', exit: {} }))).cause).toBe('finalizer-stuck');
  expect(await listFindings(pod({ is: 'running' }))).toEqual([]);
});

it('names the pod that holds a claim', async () => {
  const claim = object('PersistentVolumeClaim', 'data', deleted(1, { finalizers: ['kubernetes.io/pvc-protection'] }));
  const volumes = [{ name: 'v', from: [{ kind: 'PersistentVolumeClaim', name: 'data' }] }];
  const { rootCause } = await firstFinding([claim, object('Pod', 'db-0', { spec: { containers: [], volumes } })]);
  expect(rootCause).toContain('pod db-0 still mounts it');
});

it('explains a namespace by its conditions, or by what is stuck inside', async () => {
  const message = 'Some content in the namespace has finalizers remaining: example.com/hold in 1 resource instances';
  const conditions = [{ type: 'NamespaceFinalizersRemaining', status: 'True', message }];
  const namespace = object('Namespace', 'shop', deleted(1, { namespace: undefined, conditions }));
  expect((await firstFinding([namespace])).rootCause).toContain('example.com/hold');
  const pod = object('Pod', 'a', deleted(1, { finalizers: ['example.com/hold'] }));
  expect(await listFindings([namespace, pod])).toMatchObject([
    { resource: { name: 'a' }, affects: [{ name: 'shop' }] },
  ]);
});

it.each([
  ['prestop-stuck', 'sleep 3600', 0.1],
  ['prestop-stuck', '/drain.sh', 3],
  [undefined, '/drain.sh', 0.5],
  [undefined, 'sleep 120', 1.5],
  [undefined, 'sleep 3600', 30],
])('finds %s in the preStop hook %s after %d minutes of 10', async (cause, preStop, minutes) => {
  const spec = { gracePeriodSeconds: 600, containers: [{ name: 'api', role: 'main', hooks: { preStop } }] };
  const objects = deployment([{ pods: [running()], pod: deleted(minutes - 10, { spec }) }]);
  expect((await firstFinding(objects))?.cause).toBe(cause);
});
