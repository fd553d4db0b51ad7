import { previewActionsRequest } from '@dod/events';
import { formatPlan } from '@dod/procedures';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, type System, startSystem } from '../harness/index.ts';
import { type ProposedPlan, proposePlan } from '../harness/plans.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

let cluster: Kubernetes;
let now = () => new Date();
const verification = { stable_for: '0s' };
beforeAll(async () => {
  cluster = await startKubernetes({ clock: () => now() });
});
afterAll(() => cluster.stop());

const waitForRunEnd = (plan: ProposedPlan) => eventually(async () => (await plan.ended()) ?? false);

describe('update_config', () => {
  let system: System;
  beforeAll(async () => {
    system = await startSystem({ config: { verification }, services: ['executor'], kubeconfig: cluster.kubeconfig });
  });
  afterAll(() => system.stop());

  function change(name: string, from: object, data: object) {
    cluster.put({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { namespace: 'shop', name }, data: from });
    return { type: 'update_config', target: { kind: 'ConfigMap', namespace: 'shop', name }, data } as any;
  }
  const preview = async (action) =>
    (await system.bus.ask(previewActionsRequest, { cluster: '', actions: [action] }))[0]!;

  it('shows the line that changes in a long file, writes only the named keys, and can be undone', async () => {
    const file = (pool: number) => `${'# comment\n'.repeat(200)}pool: ${pool}\nend: 1\n`;
    const before = { 'app.yaml': file(5), OLD: 'x', KEPT: 'y' };
    const plan = await proposePlan(system, [change('cart', before, { 'app.yaml': file(50), OLD: null, NEW: '' })]);
    expect(cluster.writes).toEqual([]);
    expect(plan.previews[0]!.diff).toEqual(
      expect.arrayContaining([
        { path: 'data.app.yaml line 201', before: 'pool: 5', after: null },
        { path: 'data.app.yaml line 201', before: null, after: 'pool: 50' },
        { path: 'data.OLD', before: 'x', after: null },
        { path: 'data.NEW', before: null, after: '' },
      ]),
    );
    await plan.approve();
    expect(await waitForRunEnd(plan)).toMatchObject({ status: 'verified' });
    expect(cluster.get('ConfigMap', 'shop', 'cart').data).toEqual({ 'app.yaml': file(50), KEPT: 'y', NEW: '' });
    expect((await plan.incident()).state).not.toBe('RESOLVED');

    const undo = await proposePlan(system, [(await plan.journal()).at(-1)!.details.undo]);
    await undo.approve();
    await waitForRunEnd(undo);
    expect(cluster.get('ConfigMap', 'shop', 'cart').data).toEqual(before);
  });

  it('lapses when someone else changes the same key', async () => {
    const plan = await proposePlan(system, [change('search', { POOL: '5' }, { POOL: '50' })]);
    cluster.patch('ConfigMap', 'shop', 'search', { data: { POOL: '7' } });
    await plan.approve();
    expect(await waitForRunEnd(plan)).toMatchObject({ status: 'lapsed' });
    expect(cluster.get('ConfigMap', 'shop', 'search').data).toEqual({ POOL: '7' });
  });

  describe('with restart', () => {
    const deployReader = (name: string, configMap: string, options = {}) =>
      cluster.deploy({
        namespace: 'shop',
        name,
        container: { envFrom: [{ configMapRef: { name: configMap } }] },
        ...options,
      });
    const changeAndRestart = (name: string) => ({ ...change(name, { POOL: '5' }, { POOL: '50' }), restart: true });
    const getRestartTime = (name: string) =>
      cluster.get('Deployment', 'shop', name).spec.template.metadata.annotations?.['kubectl.kubernetes.io/restartedAt'];

    it('names the running readers, restarts them once after the write, and again in the undo', async () => {
      const action = changeAndRestart('shared');
      deployReader('web', 'shared');
      const env = [{ name: 'POOL', valueFrom: { configMapKeyRef: { name: 'shared', key: 'POOL' } } }];
      deployReader('api', '', { container: { env } });
      deployReader('stopped', 'shared', { replicas: 0 });
      deployReader('other', 'cart');
      const plan = await proposePlan(system, [action]);
      expect(formatPlan({ actions: [action], previews: plan.previews }).en).toBe(
        'Change POOL in ConfigMap shop/shared, and restart Deployment shop/api, Deployment shop/web',
      );
      const before = cluster.writes.length;
      await plan.approve();
      expect(await waitForRunEnd(plan)).toMatchObject({
        status: 'verified',
        reason: expect.stringContaining('shop/web has 2 of 2'),
      });
      expect(cluster.writes.slice(before).map(({ path }) => path.split('/').at(-1))).toEqual(['shared', 'api', 'web']);

      const first = getRestartTime('web');
      system.clock.advance(1000);
      const undo = await proposePlan(system, [
        (await plan.journal()).find(({ details }) => details.undo)!.details.undo,
      ]);
      await undo.approve();
      await waitForRunEnd(undo);
      expect(cluster.get('ConfigMap', 'shop', 'shared').data).toEqual({ POOL: '5' });
      expect(getRestartTime('web')).not.toBe(first);
    });

    it('lapses when a reader appears that the approver did not see', async () => {
      const action = changeAndRestart('growing');
      deployReader('seen', 'growing');
      const plan = await proposePlan(system, [action]);
      deployReader('unseen', 'growing');
      await plan.approve();
      expect(await waitForRunEnd(plan)).toMatchObject({ status: 'lapsed' });
      expect([cluster.get('ConfigMap', 'shop', 'growing').data.POOL, getRestartTime('seen')]).toEqual(['5', undefined]);
    });

    it('is refused with no reader, a paused one, or another action on one', async () => {
      const action = changeAndRestart('lonely');
      await expect(preview(action)).rejects.toThrow('nothing to restart');
      deployReader('held', 'lonely');
      const scale = { type: 'scale', target: { kind: 'Deployment', namespace: 'shop', name: 'held' }, replicas: 3 };
      await expect(proposePlan(system, [action, scale])).rejects.toThrow('Two actions');
      cluster.patch('Deployment', 'shop', 'held', { spec: { paused: true } });
      await expect(preview(action)).rejects.toThrow('is paused');
    });
  });

  it('keeps secrets out of the plan, and refuses what would change nothing', async () => {
    const removal = await preview(change('db', { DB_PASSWORD: 'hunter2' }, { DB_PASSWORD: null }));
    expect(removal.undoable).toBe(false);
    expect(JSON.stringify(removal)).not.toContain('hunter2');
    await expect(preview(change('db', {}, { URL: 'redis://:hunter2@db' }))).rejects.toThrow('holds a secret');
    await expect(preview(change('db', {}, { URL: 'redis://:[redacted:0a1b2c3d]@db' }))).rejects.toThrow('placeholder');
    await expect(preview(change('db', { A: '1' }, { A: '1', B: null }))).rejects.toThrow('would change nothing');
  });
});
