// Changing a ConfigMap, and pausing Argo CD for the sake of a fix.
import { previewActions } from '@dod/events';
import { HOUR, MINUTE } from '@dod/runtime';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, type OnCallSystem, type System, startOnCallSystem, startSystem } from '../harness/index.ts';
import { type ProposedPlan, proposePlan } from '../harness/plans.ts';
import { requestRun } from '../harness/run-client.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

let cluster: Kubernetes;
let now = () => new Date();
const verification = { stable_for: '0s' };
beforeAll(async () => {
  cluster = await startKubernetes({ clock: () => now() });
});
afterAll(() => cluster.stop());

const ending = (plan: ProposedPlan) => eventually(async () => (await plan.ended()) ?? false);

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
  const preview = async (action) => (await system.bus.ask(previewActions, { cluster: '', actions: [action] }))[0]!;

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
    expect(await ending(plan)).toMatchObject({ status: 'verified' });
    expect(cluster.get('ConfigMap', 'shop', 'cart').data).toEqual({ 'app.yaml': file(50), KEPT: 'y', NEW: '' });
    expect((await plan.incident()).state).not.toBe('RESOLVED');

    const undo = await proposePlan(system, [(await plan.journal()).at(-1)!.details.undo]);
    await undo.approve();
    await ending(undo);
    expect(cluster.get('ConfigMap', 'shop', 'cart').data).toEqual(before);
  });

  it('lapses when someone else changes the same key', async () => {
    const plan = await proposePlan(system, [change('search', { POOL: '5' }, { POOL: '50' })]);
    cluster.patch('ConfigMap', 'shop', 'search', { data: { POOL: '7' } });
    await plan.approve();
    expect(await ending(plan)).toMatchObject({ status: 'lapsed' });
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

describe('a workload that Argo CD heals', () => {
  let system: OnCallSystem;
  const automated = { prune: true, selfHeal: true };
  const policyOf = (name: string) => cluster.get('Application', 'argocd', name).spec.syncPolicy;
  beforeAll(async () => {
    const rules = ['rollback', 'pause_sync'].map((action) => ({
      name: action,
      conditions: [{ field: 'cause', value: 'app-error' }],
      action,
    }));
    const teams = [{ name: 'shop', namespaces: ['shop'], autonomy: 'medium', auto_resolve_rules: rules }];
    const clusters = [{ name: 'lab', environment: 'development' }];
    system = await startOnCallSystem({ kubeconfig: cluster.kubeconfig, config: { verification, teams, clusters } });
    now = system.clock.now;
  });
  afterAll(() => system.stop());

  function managed(name: string, policy: object, metadata = {}) {
    const target = { kind: 'Deployment', namespace: 'shop', name };
    const annotations = { 'argocd.argoproj.io/tracking-id': `${name}:apps/Deployment:shop/${name}` };
    cluster.badRollout({ namespace: 'shop', name, metadata: { annotations } });
    cluster.put({
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Application',
      metadata: { namespace: 'argocd', name, ...metadata },
      spec: { destination: { namespace: 'shop' }, syncPolicy: { automated: policy, syncOptions: ['Validate=true'] } },
      status: { resources: [target] },
    });
    return { type: 'rollback', toRevision: 1, target } as any;
  }

  it('is paused first, by a person, with a reminder until its sync is back', async () => {
    managed('cart', automated);
    const stuck = { alertname: 'KubeDeploymentRolloutStuck', severity: 'warning', namespace: 'shop' };
    await system.fire({ ...stuck, deployment: 'cart' });
    await system.until({ state: 'WAITING_CONFIRM' });
    const { plan, decision } = (await system.api('GET', '/api/v1/incidents/INC-1')).body;
    expect(plan.actions.map(({ type }) => type)).toEqual(['pause_sync', 'rollback']);
    expect(decision).toMatchObject({ action: 'await_approval', team: 'shop' });
    await system.act('approve', { planId: plan.id });
    await system.until({ state: 'RESOLVED' });
    expect(policyOf('cart')).toEqual({ syncOptions: ['Validate=true'] });

    system.clock.advance(HOUR + MINUTE);
    const reminder = async () => (await system.incidents()).find(({ title }) => title.includes('ArgoCDSyncPaused'));
    const { id, team } = (await eventually(async () => (await reminder()) ?? false)) as any;
    expect(team).toBe('shop');
    const run = await requestRun(system, { procedure: 'resume-sync', params: { application: 'cart' } });
    expect(await run.answer('confirm')).toMatchObject({ status: 'succeeded' });
    expect(policyOf('cart')).toEqual({ automated, syncOptions: ['Validate=true'] });
    system.clock.advance(2 * MINUTE);
    await system.until({ firingCount: 0 }, id);
  });

  it.each([
    ['does not heal', { prune: true }, {}],
    ['is switched off', { ...automated, enabled: false }, {}],
    ['belongs to a set', automated, { ownerReferences: [{ kind: 'ApplicationSet', name: 's', controller: true }] }],
  ])('is only warned of when its Application %s', async (why, policy, metadata) => {
    const actions = [managed(why.replaceAll(' ', '-'), policy, metadata)];
    const [preview] = await system.bus.ask(previewActions, { cluster: '', actions });
    expect(preview!.overwrittenBy.map(({ by, pause }) => [by, pause])).toEqual([['argocd', undefined]]);
  });
});
