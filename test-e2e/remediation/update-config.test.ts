import { previewActionsRequest } from '@dod/events';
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

  it('keeps secrets out of the plan, and refuses what would change nothing', async () => {
    const removal = await preview(change('db', { DB_PASSWORD: 'hunter2' }, { DB_PASSWORD: null }));
    expect(removal.undoable).toBe(false);
    expect(JSON.stringify(removal)).not.toContain('hunter2');
    await expect(preview(change('db', {}, { URL: 'redis://:hunter2@db' }))).rejects.toThrow('holds a secret');
    await expect(preview(change('db', {}, { URL: 'redis://:[redacted:0a1b2c3d]@db' }))).rejects.toThrow('placeholder');
    await expect(preview(change('db', { A: '1' }, { A: '1', B: null }))).rejects.toThrow('would change nothing');
  });
});
