import { previewActionsRequest } from '@dod/events';
import { Outage } from '@dod/runtime';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { type System, startSystem } from '../harness/index.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

let cluster: Kubernetes;
let system: System;
let apps = 0;

beforeAll(async () => {
  cluster = await startKubernetes();
  system = await startSystem({ services: ['executor'], kubeconfig: cluster.kubeconfig });
});
afterEach(() => {
  if (cluster.writes.length > 0) throw new Error('A preview wrote to the cluster');
});
afterAll(async () => {
  await system.stop();
  await cluster.stop();
});

function app(options = {}) {
  const place = { namespace: 'shop', name: `app-${++apps}` };
  cluster.badRollout({ ...place, memory: '64Mi', ...options });
  return { kind: 'Deployment', ...place };
}

const previews = (actions, name = '') => system.bus.ask(previewActionsRequest, { cluster: name, actions });
const preview = async (action) => (await previews([action]))[0]!;
const ROLLBACK = { type: 'rollback', toRevision: 1 };
const MORE_MEMORY = { type: 'set_resources', container: 'app', limits: { memory: '1Gi' } };

describe('a preview', () => {
  it('shows a rollback field by field, without its secrets', async () => {
    const target = app();
    const container = { env: [{ name: 'DB_PASSWORD', value: 'hunter2' }] };
    cluster.deploy({ ...target, image: 'cart:3', memory: '64Mi', container });
    const shown = await preview({ ...ROLLBACK, target });
    expect(shown).toMatchObject({ reduces: false, undoable: true, overwrittenBy: [] });
    expect(shown.diff).toEqual([
      { path: 'spec.template.spec.containers[app].image', before: 'cart:3', after: `${target.name}:1` },
      {
        path: 'spec.template.spec.containers[app].env[DB_PASSWORD].value',
        before: expect.stringContaining('redacted'),
        after: null,
      },
    ]);
    expect(JSON.stringify(shown)).not.toContain('hunter2');
  });

  it('keeps its preconditions when other fields change', async () => {
    const target = app();
    const before = await preview({ ...ROLLBACK, target });
    cluster.patch('Deployment', 'shop', target.name, { spec: { replicas: 7 } });
    expect(await preview({ ...ROLLBACK, target })).toMatchObject({ uid: before.uid, priors: before.priors });
  });

  it('reaches an init container', async () => {
    const target = app();
    const initContainers = [{ name: 'migrate', image: 'migrate:1' }];
    cluster.patch('Deployment', 'shop', target.name, { spec: { template: { spec: { initContainers } } } });
    const path = 'spec.template.spec.initContainers[migrate].resources.limits.memory';
    expect(await preview({ ...MORE_MEMORY, container: 'migrate', target })).toMatchObject({
      priors: { [path]: 'none' },
      diff: [{ path, before: null, after: '1Gi' }],
    });
  });

  it.each([
    [{ type: 'scale', replicas: 1 }, true],
    [{ type: 'scale', replicas: 3 }, false],
    [MORE_MEMORY, false],
    [{ ...MORE_MEMORY, limits: { memory: '64M' } }, true],
    [{ ...MORE_MEMORY, limits: { memory: null } }, false],
    [{ ...MORE_MEMORY, limits: { cpu: '2' } }, true],
  ])('says whether %j takes capacity away', async (action, reduces) => {
    expect(await preview({ ...action, target: app() })).toMatchObject({ reduces });
  });
});

describe('who will overwrite a change', () => {
  const instance = { 'app.kubernetes.io/instance': 'shop' };
  const helm = { 'meta.helm.sh/release-name': 'shop' };

  it.each([
    ['argocd', { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:apps/Deployment:shop/cart' } }],
    ['argocd', { labels: { 'argocd.argoproj.io/instance': 'shop' }, annotations: helm }],
    ['argocd', { labels: instance }],
    ['helm', { labels: instance, annotations: helm }],
    ['flux', { labels: { ...instance, 'helm.toolkit.fluxcd.io/name': 'shop' }, annotations: helm }],
    ['flux', { labels: { 'kustomize.toolkit.fluxcd.io/name': 'shop' } }],
  ])('is %s for %j', async (by, metadata) => {
    expect((await preview({ ...MORE_MEMORY, target: app({ metadata }) })).overwrittenBy).toEqual([
      { by, warning: expect.stringContaining('shop'), sourceChange: expect.stringContaining('limits.memory to 1Gi') },
    ]);
  });

  const keda = { ownerReferences: [{ kind: 'ScaledObject', name: 'queue', controller: true }] };
  it.each([
    ['HorizontalPodAutoscaler', {}, { type: 'scale', replicas: 4 }, 'set spec.minReplicas to 4'],
    [
      'HorizontalPodAutoscaler',
      keda,
      { type: 'scale', replicas: 9 },
      'queue, set spec.minReplicaCount and spec.maxReplicaCount to 9',
    ],
    ['VerticalPodAutoscaler', {}, MORE_MEMORY, 'minAllowed'],
  ])('is the %s %j of that workload, for the field that it sets', async (kind, metadata, action, advice) => {
    const target = app();
    const spec = kind.startsWith('H') ? { scaleTargetRef: target, maxReplicas: 5 } : { targetRef: target };
    cluster.put({ kind, metadata: { namespace: 'shop', name: target.name, ...metadata }, spec });
    const found = await previews([
      { ...action, target },
      { ...action, target: app() },
    ]);
    expect(found.map(({ overwrittenBy }) => overwrittenBy)).toMatchObject([
      [{ by: 'autoscaler', sourceChange: expect.stringContaining(advice) }],
      [],
    ]);
    expect((await preview({ ...ROLLBACK, target })).overwrittenBy).toEqual([]);
  });
});

describe('a preview is refused', () => {
  const patchOf =
    ({ name }) =>
    (request) =>
      request.method === 'PATCH' && request.path.endsWith(`/${name}`);

  it.each([
    ['does not exist', ROLLBACK, ({ name }) => cluster.remove('Deployment', 'shop', name)],
    ['no revision 7. It keeps: 2, 1', { ...ROLLBACK, toRevision: 7 }, () => {}],
    ['would change nothing', { ...ROLLBACK, toRevision: 2 }, () => {}],
    ['has no container db', { ...MORE_MEMORY, container: 'db' }, () => {}],
    [
      'is paused',
      { type: 'restart' },
      ({ name }) => cluster.patch('Deployment', 'shop', name, { spec: { paused: true } }),
    ],
    ['may not do this', ROLLBACK, (target) => cluster.forbid(patchOf(target))],
    ['change freeze', ROLLBACK, (target) => cluster.fail(patchOf(target), 422, 'denied: change freeze')],
  ])('with "%s"', async (message, action, arrange) => {
    const target = app();
    arrange(target);
    await expect(preview({ ...action, target })).rejects.toMatchObject({
      name: 'Refusal',
      message: expect.stringContaining(message),
    });
  });

  it('for a pod that nothing would create again', async () => {
    const target = { kind: 'Pod', namespace: 'shop', name: 'bare' };
    cluster.put({ kind: 'Pod', metadata: target, spec: {} });
    await expect(preview({ type: 'delete_pod', target })).rejects.toThrow('would create Pod shop/bare again');
  });

  it('for two actions on the same fields', async () => {
    const target = app();
    await expect(
      previews([
        { ...ROLLBACK, target },
        { ...MORE_MEMORY, target },
      ]),
    ).rejects.toThrow('the same part');
  });

  it('for a cluster that is not configured', async () => {
    await expect(previews([{ ...ROLLBACK, target: app() }], 'elsewhere')).rejects.toThrow('cluster elsewhere');
  });

  it('only for now, when the cluster is down', async () => {
    const target = app();
    cluster.fail(patchOf(target));
    await expect(preview({ ...ROLLBACK, target })).rejects.toBeInstanceOf(Outage);
  });
});
