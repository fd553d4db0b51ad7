import { expect, it } from '@jest/globals';
import { evaluatePodHealth } from './pod-health.ts';

function pod(uid, { ready = false, since = 'noon', init = false, ...container } = {}) {
  const statuses = [{ name: 'app', image: 'cart:9', ready, restartCount: 0, ...container }];
  const conditions = [{ type: 'Ready', status: ready ? 'True' : 'False', lastTransitionTime: since }];
  return {
    metadata: { name: uid, uid },
    status: { conditions, [init ? 'initContainerStatuses' : 'containerStatuses']: statuses },
  };
}
const waiting = (reason, message) => ({ state: { waiting: { reason, message } } });
const health = (current, { outdated = [], restarts = {}, desired = 1 } = {}) =>
  evaluatePodHealth({ name: 'Deployment shop/cart', desired, current, outdated }, { restarts });

it.each([
  ['a ready pod', 'healthy', [pod('a', { ready: true })]],
  ['a pod that recovered', 'healthy', [pod('a', { ready: true, restartCount: 3 })]],
  ['too few pods', 'pending', [pod('a', { ready: true })], { desired: 2 }],
  ['one early restart', 'pending', [pod('a', { restartCount: 1, ...waiting('CrashLoopBackOff') })]],
  ['restarts from before the change', 'pending', [pod('a', { restartCount: 9 })], { restarts: { a: 8 } }],
  [
    'a crashing pod of the old revision',
    'pending',
    [pod('a', { ready: true })],
    { outdated: [pod('b', { restartCount: 9 })] },
  ],
  ['a slow registry', 'pending', [pod('a', waiting('ErrImagePull', 'i/o timeout'))]],
  ['a crash loop', 'broken', [pod('a', { restartCount: 3 })]],
  ['a crash loop of an init container', 'broken', [pod('a', { restartCount: 3, init: true })]],
  ['a missing image', 'broken', [pod('a', waiting('ErrImagePull', 'cart:9: not found'))]],
])('takes %s for %s', (...[, state, pods, options]) => {
  expect(health(pods, options).state).toBe(state);
});

it('marks a restart, a lapse of readiness and a replaced pod', () => {
  const pods = [
    pod('a', { ready: true }),
    pod('a', { ready: true, restartCount: 1 }),
    pod('a', { ready: true, since: 'one' }),
    pod('b', { ready: true }),
  ];
  expect(new Set(pods.map((one) => health([one]).mark)).size).toBe(4);
});
