import { expect, it } from '@jest/globals';
import { dryRunAction } from '../dry-run.ts';
import { abortRolloutAction, restartRolloutAction, scaleRolloutAction, undoRolloutAction } from './argo-rollout.ts';

const target = { kind: 'Rollout', namespace: 'shop', name: 'cart' } as const;
const abort = { type: 'abort_rollout', target } as const;
const undo = { type: 'undo_rollout', target, toRevision: 1 } as const;

const RESTART_AT = '2026-01-02T03:04:05Z';

const labels = (hash: string) => ({ 'rollouts-pod-template-hash': hash });
const ownedBy = (uid: string) => [{ uid, controller: true }];
const sets = ['old', 'new'].map((hash, index) => ({
  metadata: {
    uid: hash,
    ownerReferences: ownedBy('cart'),
    annotations: { 'rollout.argoproj.io/revision': `${index + 1}` },
  },
  spec: { template: { metadata: { labels: labels(hash) }, spec: { containers: [{ image: hash }] } } },
}));

function createCluster(status: object, hashes = ['old', 'new']): any {
  const live = {
    metadata: { name: 'cart', namespace: 'shop', uid: 'cart', generation: 3 },
    spec: { template: { metadata: { labels: {} }, spec: { containers: [{ image: 'new' }] } } },
    status: { stableRS: 'old', currentPodHash: 'new', ...status },
  };
  const pods = hashes.map((hash) => ({
    metadata: {
      name: hash,
      creationTimestamp: hash === 'old' ? '2026-01-01T00:00:00Z' : RESTART_AT,
      labels: labels(hash),
      ownerReferences: ownedBy(hash),
    },
    status: { conditions: [{ type: 'Ready', status: 'True' }] },
  }));
  const sent = [];
  const api = {
    get: async () => live,
    list: async (path: string) => (path.endsWith('/pods') ? pods : sets),
    async send(_method, path, patch) {
      sent.push({ path, spec: patch.spec, status: patch.status });
      return { ...live, ...patch };
    },
  };
  return { api, live, sent };
}

it('aborts through the status, and only an update that is under way', async () => {
  const { api, sent } = createCluster({});
  await dryRunAction(api, abort, new Date());
  expect(sent).toEqual([
    { path: '/apis/argoproj.io/v1alpha1/namespaces/shop/rollouts/cart/status', status: { abort: true } },
  ]);
  await expect(dryRunAction(createCluster({ stableRS: 'new' }).api, abort, new Date())).rejects.toThrow(
    'nothing to abort',
  );
});

it("undoes to a revision's template, without its hash", async () => {
  const { api, sent } = createCluster({ abort: true });
  expect((await dryRunAction(api, undo, new Date())).undo).toEqual({ ...undo, toRevision: 2 });
  expect(sent[0].spec.template.spec).toEqual({ containers: [{ image: 'old' }] });
  expect(JSON.stringify(sent)).not.toContain('rollouts-pod-template-hash');
});

it.each([
  [abortRolloutAction, {}, ['old', 'new'], 'pending'],
  [abortRolloutAction, {}, ['old'], 'healthy'],
  [undoRolloutAction, { observedGeneration: '2', phase: 'Healthy' }, ['new'], 'unnoticed'],
  [undoRolloutAction, { observedGeneration: '3', currentPodHash: 'old', phase: 'Paused' }, ['old'], 'pending'],
  [undoRolloutAction, { observedGeneration: '3', currentPodHash: 'old', phase: 'Healthy' }, ['old'], 'healthy'],
])('is verified by the pods that serve (%#)', async (definition: any, status, hashes, state) => {
  expect(await definition.check({ ...createCluster(status, hashes), action: abort }, {})).toMatchObject({ state });
});

it('restarts through restartAt, and waits for every older pod to be replaced', async () => {
  const restart = { type: 'restart', target } as const;
  const { api, sent } = createCluster({}, ['old']);
  const { consequences } = await dryRunAction(api, restart, new Date(Date.parse(RESTART_AT) + 600));
  expect(sent[0].spec).toEqual({ restartAt: RESTART_AT });
  expect(consequences).toMatchObject([{ path: { en: 'Its only pod' } }]);

  async function checkWith(hashes: string[]) {
    const cluster = createCluster({ observedGeneration: '3' }, hashes);
    cluster.live.spec.restartAt = RESTART_AT;
    return (await restartRolloutAction.check({ ...cluster, action: restart }, {})).state;
  }
  expect([await checkWith(['old']), await checkWith(['old', 'new']), await checkWith(['new'])]).toEqual([
    'pending',
    'pending',
    'healthy',
  ]);
});

it('scales, and counts the pods of both revisions of an update', async () => {
  const scale = { type: 'scale', target, replicas: 2 } as const;
  const cluster = createCluster({ observedGeneration: '2' });
  expect(await dryRunAction(cluster.api, scale, new Date())).toMatchObject({ reduces: false, undo: { replicas: 1 } });
  expect(cluster.sent[0].spec).toEqual({ replicas: 2 });
  cluster.live.spec.replicas = 2;
  const check = async () => (await scaleRolloutAction.check({ ...cluster, action: scale }, {})).state;
  expect(await check()).toBe('unnoticed');
  cluster.live.status.observedGeneration = '3';
  expect(await check()).toBe('healthy');
});
