import { previewActionsRequest } from '@dod/events';
import { HOUR_MS, MINUTE_MS } from '@dod/runtime';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';
import { requestRun } from '../harness/run-client.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

let cluster: Kubernetes;
let now = () => new Date();
const verification = { stable_for: '0s' };
beforeAll(async () => {
  cluster = await startKubernetes({ clock: () => now() });
});
afterAll(() => cluster.stop());

describe('a workload that Argo CD self-heals', () => {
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
    await system.waitForIncident({ state: 'WAITING_CONFIRM' });
    const { plan, decision } = (await system.api('GET', '/api/v1/incidents/INC-1')).body;
    expect(plan.actions.map(({ type }) => type)).toEqual(['pause_sync', 'rollback']);
    expect(decision).toMatchObject({ action: 'await_approval', team: 'shop' });
    await system.actOnIncident('approve', { planId: plan.id });
    await system.clearAlertsAfterFix();
    expect(policyOf('cart')).toEqual({ syncOptions: ['Validate=true'] });

    system.clock.advance(HOUR_MS + MINUTE_MS);
    const reminder = async () => (await system.incidents()).find(({ title }) => title.includes('ArgoCDSyncPaused'));
    const { id, team } = (await eventually(async () => (await reminder()) ?? false)) as any;
    expect(team).toBe('shop');
    const run = await requestRun(system, { procedure: 'resume-sync', params: { application: 'cart' } });
    expect(await run.answer('confirm')).toMatchObject({ status: 'succeeded' });
    expect(policyOf('cart')).toEqual({ automated, syncOptions: ['Validate=true'] });
    system.clock.advance(2 * MINUTE_MS);
    await system.waitForIncident({ firingCount: 0 }, id);
  });

  it.each([
    ['does not heal', { prune: true }, {}],
    ['is switched off', { ...automated, enabled: false }, {}],
    ['belongs to a set', automated, { ownerReferences: [{ kind: 'ApplicationSet', name: 's', controller: true }] }],
  ])('is only warned of when its Application %s', async (why, policy, metadata) => {
    const actions = [managed(why.replaceAll(' ', '-'), policy, metadata)];
    const [preview] = await system.bus.ask(previewActionsRequest, { cluster: '', actions });
    expect(preview!.overwrittenBy.map(({ by, pause }) => [by, pause])).toEqual([['argocd', undefined]]);
  });
});
