import { expect, it } from '@jest/globals';
import { hashPlan } from './plan.ts';

const target = { kind: 'Deployment', namespace: 'shop', name: 'cart' };
const action = { type: 'scale', target, replicas: 3 };
const preview = { uid: 'a', priors: { 'spec.replicas': '2' }, diff: [] };
const plan = { cluster: 'prod', actions: [action], previews: [preview] };

it('keeps its hash when keys are reordered, as Postgres does, or the wording changes', () => {
  const stored = {
    ...plan,
    actions: [{ replicas: 3, target, type: 'scale' }],
    previews: [{ ...preview, diff: ['x'] }],
  };
  expect(hashPlan(stored)).toBe(hashPlan(plan));
});

it.each([
  ['cluster', { cluster: 'staging' }],
  ['action', { actions: [{ ...action, replicas: 30 }] }],
  ['object', { previews: [{ ...preview, uid: 'b' }] }],
  ['prior value', { previews: [{ ...preview, priors: { 'spec.replicas': '5' } }] }],
])('has another hash for another %s', (_what, change) => {
  expect(hashPlan({ ...plan, ...change })).not.toBe(hashPlan(plan));
});
